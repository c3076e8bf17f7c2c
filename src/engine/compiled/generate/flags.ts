import { times } from '../../../base/lists.ts';
import type { Heap } from '../heap.ts';
import type { Code } from '../wasm/code.ts';
import type { Module } from '../wasm/module.ts';
import { outlined, sequence, type Step } from './steps.ts';

/** One bit in memory. Its parent is raised with it, so that one test passes over all of a sleeping group. */
export interface Flag {
  readonly address: number;
  readonly mask: number;
  readonly parent?: Flag;
}

const FAN_OUT = 8;
/** A sleeper that is larger than this stays out of its caller's way, in a function of its own. */
const LARGEST_INLINE = 40;

function lineOf(flag: Flag | undefined): Flag[] {
  return flag ? [flag, ...lineOf(flag.parent)] : [];
}

/** The bits that raising these flags sets, by address. */
export function masksOf(flags: Iterable<Flag>, except: readonly Flag[] = []): Map<number, number> {
  const masks = new Map<number, number>();
  for (const flag of flags) {
    for (let step: Flag | undefined = flag; step && !except.includes(step); step = step.parent) {
      masks.set(step.address, (masks.get(step.address) ?? 0) | step.mask);
    }
  }
  return masks;
}

/** `running` is the flag of the code at hand, when it raises later flags of its own tree: shared parents are past. */
export function raise(code: Code, flags: Iterable<Flag>, running?: Flag): void {
  for (const [address, mask] of masksOf(flags, lineOf(running))) code.update(address, 'or', mask);
}

function pushFlag(code: Code, { address, mask }: Flag): Code {
  return code.load(address).i32(mask).op('i32.and');
}

function lower(code: Code, { address, mask }: Flag): void {
  code.update(address, 'and', ~mask);
}

/** Nested flags over a row of steps, each of which runs only when its flag is raised. */
export class FlagTree {
  /** From the root's word down; the last level has a flag for each step. */
  private readonly levels: Flag[][];

  constructor(heap: Heap, count: number) {
    const above = count > FAN_OUT ? new FlagTree(heap, Math.ceil(count / FAN_OUT)) : undefined;
    const words = times(Math.ceil(count / FAN_OUT), () => heap.allocate());
    const flags = times(count, (index) => {
      const group = Math.floor(index / FAN_OUT);
      return { address: words[group], mask: 1 << (index % FAN_OUT), parent: above?.flags[group] };
    });
    this.levels = [...(above?.levels ?? []), flags];
  }

  get flags(): readonly Flag[] {
    return this.levels[this.levels.length - 1];
  }

  /** Runs the steps that are awake, in order. A flag is lowered first, so a step may raise its own again. */
  guard(module: Module, name: string, steps: readonly Step[]): Step {
    if (steps.length === 0) return sequence(module, name, []);
    const aside = (row: readonly Step[]): Step => {
      const step = sequence(module, name, row);
      return step.size > LARGEST_INLINE ? outlined(module, name, step) : step;
    };
    const [root] = this.levels.reduceRight((bodies, flags) => {
      const guarded = bodies.map((body, index) => ({
        size: body.size + 4,
        emit: (code: Code) =>
          pushFlag(code, flags[index]).when(() => {
            lower(code, flags[index]);
            body.emit(code);
          }),
      }));
      return times(Math.ceil(guarded.length / FAN_OUT), (group) =>
        aside(guarded.slice(group * FAN_OUT, (group + 1) * FAN_OUT)),
      );
    }, steps);
    return {
      size: root.size + 2,
      emit: (code) => code.load(this.levels[0][0].address).when(() => root.emit(code)),
    };
  }
}
