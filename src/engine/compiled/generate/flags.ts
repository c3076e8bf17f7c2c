import { times } from '../../../base/lists.ts';
import type { Heap } from '../heap.ts';
import type { Code } from '../wasm/code.ts';
import type { Module } from '../wasm/module.ts';
import { FUNCTION_SIZE, inRow, outlined, type Step } from './steps.ts';

/** One bit in memory. Its parent is raised with it, so that one test passes over all of a sleeping group. */
export interface Flag {
  readonly address: number;
  readonly mask: number;
  readonly parent?: Flag;
}

/** A step behind a flag. One that seldom runs stays out of its caller's way, in a function of its own. */
export interface Sleeper extends Step {
  readonly isInline: boolean;
}

const FAN_OUT = 32;
const TINY = 4;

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

/** Code that has something to do only while the word at `awake` is not 0. */
export interface Guarded extends Step {
  readonly awake: number | undefined;
}

/** Nested flags over a row of steps, each of which runs only when its flag is raised. */
export class FlagTree {
  readonly flags: readonly Flag[];
  private readonly above: FlagTree | undefined;

  constructor(heap: Heap, count: number) {
    const above = (this.above = count > FAN_OUT ? new FlagTree(heap, Math.ceil(count / FAN_OUT)) : undefined);
    const words = times(Math.ceil(count / FAN_OUT), () => heap.allocate());
    this.flags = times(count, (index) => {
      const group = Math.floor(index / FAN_OUT);
      return { address: words[group], mask: 1 << (index % FAN_OUT), parent: above?.flags[group] };
    });
  }

  /**
   * Runs the steps that are awake, in order. Where steps `chain`, one that an earlier step wakes runs in the same
   * pass. Otherwise it runs in the next, and so a step may raise its own flag again.
   */
  guard(module: Module, name: string, steps: readonly Sleeper[], chain: boolean): Guarded {
    if (steps.length === 0) return { awake: undefined, size: 0, emit: () => {} };
    const groups = times(Math.ceil(steps.length / FAN_OUT), (group): Sleeper => {
      const members = steps.slice(group * FAN_OUT, (group + 1) * FAN_OUT);
      const step = dispatch(this.flags[group * FAN_OUT].address, placed(module, name, members), chain);
      return { ...step, isInline: members.some(({ isInline }) => isInline) };
    });
    const whileAwake = (awake: number, step: Step): Guarded => ({
      awake,
      size: step.size + 2,
      emit: (code) => code.load(awake).when(() => step.emit(code)),
    });
    if (!this.above) return whileAwake(this.flags[0].address, placed(module, name, groups)[0]);
    const checked = groups.map((group, index) => ({
      ...group,
      ...whileAwake(this.flags[index * FAN_OUT].address, group),
    }));
    return this.above.guard(module, name, checked, chain);
  }
}

function placed(module: Module, name: string, steps: readonly Sleeper[]): Step[] {
  let room = FUNCTION_SIZE / 2;
  return steps.map((step) => {
    if (step.size > TINY && (!step.isInline || step.size > room)) return outlined(module, name, step);
    room -= step.size;
    return step;
  });
}

/** Jumps straight to the step of each raised bit of a word, which must not be 0. */
function dispatch(word: number, steps: readonly Step[], chain: boolean): Step {
  const emit = (code: Code): void => {
    const clear = (): Code => code.store(word, () => code.i32(0));
    if (steps.length === 1) return steps[0].emit(clear());
    const bits = code.load(word).hold('i32');
    const withoutLowest = (): Code => code.get(bits).get(bits).i32(1).op('i32.sub').op('i32.and');
    if (!chain) clear();
    code.repeat(() => {
      if (chain) code.store(word, withoutLowest);
      code.choose(
        () => code.get(bits).op('i32.ctz'),
        steps.map((step) => () => step.emit(code)),
      );
      (chain ? code.load(word) : withoutLowest()).tee(bits);
    });
  };
  return { size: inRow(steps).size + steps.length + 4, emit };
}
