import type { Activity } from '../activity.ts';
import { bytesFor } from '../heap.ts';
import type { Node } from '../model/graph.ts';
import type { Domain, Model, Register, WritePort } from '../model/model.ts';
import type { Module } from '../wasm/module.ts';
import { typeFor } from '../wasm/instructions.ts';
import { Batch } from './batch.ts';
import { AGAIN, type Control } from './control.ts';
import { type Flag, type Guarded, raise } from './flags.ts';
import { inChunks, WARM_RATE } from './partitions.ts';
import type { Slots } from './slots.ts';
import { FUNCTION_SIZE, sequence, type Step } from './steps.ts';
import { StorageCode } from './storage.ts';
import type { Sleepers, Task } from './tasks.ts';

/** A register that changes in fewer cycles than this is looked at only when its next value has changed. */
const BUSY_REGISTER_RATE = 0.2;
const REGISTERS_A_FLAG = 6;
/** From this many registers in a row, one call to copy memory beats a load and a store for each. */
const LEAST_BLOCK = 48;

interface Parts {
  readonly model: Model;
  readonly control: Control;
  readonly module: Module;
  readonly slots: Slots;
  readonly sleepers: Sleepers;
  readonly activity: Activity | undefined;
  readonly glitches: ReadonlyMap<Domain, Flag>;
}

/** The storage's half of a round: first every edge, then all that follows a level. */
export class Rounds {
  /** What each domain does at its edge. */
  readonly commits = new Map<Domain, Step>();
  readonly edges: Step;
  readonly levels: Step;
  private readonly storage: StorageCode;
  private readonly edgeTasks = new Map<Domain, Task>();
  private readonly orderedTasks = new Map<WritePort, Task>();

  constructor(private readonly parts: Parts) {
    const { model, control, slots, sleepers } = parts;
    this.storage = new StorageCode(model, control, slots);
    for (const port of model.orderedWrites) this.orderedTasks.set(port, this.orderedTask(port));
    for (const domain of model.domains) this.edgeTasks.set(domain, this.edgeTask(domain));
    this.edges = sleepers.add('edges', [...this.edgeTasks.values()], { also: [control.flag(AGAIN)] });
    this.levels = sleepers.add('levels', this.levelTasks(), { also: [control.flag(AGAIN)] });
  }

  /** The flag that tells a clock cell's domain of its edge. */
  edgeFlag(domain: Domain): Flag {
    return this.parts.sleepers.flagOf(this.edgeTasks.get(domain) as Task);
  }

  private edgeTask(domain: Domain): Task {
    const commit = this.commit(domain);
    this.commits.set(domain, commit);
    const { derived } = domain;
    if (!derived) return { reads: [], isEdge: true, size: commit.size, emit: (code) => commit.emit(code) };
    const glitch = this.parts.glitches.get(domain) as Flag;
    return {
      reads: [domain.clock],
      size: commit.size + derived.clocked.length + 10,
      emit: (code) => this.storage.derivedClock(code, domain, derived, glitch, () => commit.emit(code)),
    };
  }

  private commit({ registers, writes, samplers, doubt, derived }: Domain): Step {
    const { storage } = this;
    const { module, slots, sleepers, activity } = this.parts;
    const rateOf = ({ state }: Register): number => activity?.changeRate([state]) ?? 1;
    const between = (least: number, most: number): Register[] =>
      registers.filter((register) => rateOf(register) >= least && rateOf(register) < most);
    const copying = (group: readonly Register[]): Task => ({
      reads: group.flatMap(({ state, next, isForced }) => (isForced ? [next, state] : [next])),
      size: 3 * group.length,
      isInline: rateOf(group[0]) >= WARM_RATE,
      emit: (code) => group.forEach(({ state, next }) => slots.copy(code, state, next)),
    });
    const idle = sleepers.add('idle_storage', [
      ...inChunks(between(WARM_RATE, BUSY_REGISTER_RATE), 1).map(copying),
      ...writes.map((port) => this.clockedWrite(port)),
      ...inChunks(between(0, WARM_RATE), REGISTERS_A_FLAG).map(copying),
    ]);
    const blocks = this.inBlocks(between(BUSY_REGISTER_RATE, Infinity));
    const busy = inChunks(blocks.filter(({ length }) => length < LEAST_BLOCK).flat(), FUNCTION_SIZE);
    const copyBusy = (group: readonly Register[], next?: Guarded): Step => ({
      size: group.length + (next?.size ?? 0),
      emit: (code) => {
        const batch = new Batch(code, slots, activity);
        for (const { state, next } of group)
          batch.assign(state, () => slots.fetch(code, next, typeFor(state.width)));
        batch.close(next);
      },
    });
    return sequence(module, 'commit', [
      { size: 1, emit: (code) => storage.doubt(code, doubt) },
      ...blocks.filter(({ length }) => length >= LEAST_BLOCK).map((block) => this.copyBlock(block)),
      ...busy.slice(1).map((group) => copyBusy(group)),
      copyBusy(busy[0] ?? [], idle),
      ...samplers.map((sampler): Step => ({
        size: 4,
        emit: (code) => storage.sample(code, sampler, derived !== undefined),
      })),
    ]);
  }

  /** Rows of registers that wake nothing, and lie side by side in memory as their next values do. */
  private inBlocks(registers: readonly Register[]): Register[][] {
    const { slots } = this.parts;
    const isPlain = ({ state, next }: Register): boolean =>
      slots.has(next) &&
      bytesFor(next.width) === bytesFor(state.width) &&
      slots.readersOf(state).length === 0;
    const follows = (a: Node, b: Node): boolean =>
      slots.addressOf(b) === slots.addressOf(a) + bytesFor(a.width);
    const blocks: Register[][] = [];
    registers.forEach((register, index) => {
      const last = registers[index - 1];
      const joins =
        index > 0 &&
        isPlain(last) &&
        isPlain(register) &&
        follows(last.state, register.state) &&
        follows(last.next, register.next);
      if (joins) blocks[blocks.length - 1].push(register);
      else blocks.push([register]);
    });
    return blocks;
  }

  private copyBlock(block: readonly Register[]): Step {
    const [to, from] = [block[0].state, block[0].next].map((node) => this.parts.slots.addressOf(node));
    const bytes = block.reduce((sum, { state }) => sum + bytesFor(state.width), 0);
    return { size: 4, emit: (code) => code.copy(to, from, bytes) };
  }

  /** Stays awake while it is enabled. */
  private clockedWrite(port: WritePort): Task {
    const ordered = this.orderedTasks.get(port);
    return {
      reads: [port.enable],
      size: 20,
      isInline: true,
      emit: (code, own) =>
        this.storage.when(code, port.enable, () => {
          raise(code, ordered ? [own, this.parts.sleepers.flagOf(ordered)] : [own]);
          if (!ordered) this.storage.write(code, port);
        }),
    };
  }

  private orderedTask(port: WritePort): Task {
    return {
      reads: port.followsLevel ? [port.address, port.data, port.enable] : [],
      isEdge: !port.followsLevel,
      size: 30,
      emit: (code, own) => this.storage.orderedWrite(code, port, own),
    };
  }

  private levelTasks(): Task[] {
    const { storage } = this;
    const { model, slots } = this.parts;
    const doubts = model.doubt === model.graph.zero ? [] : [model.doubt];
    return [
      ...doubts.map((doubt): Task => ({
        reads: [doubt],
        size: 2,
        emit: (code) => storage.doubt(code, doubt),
      })),
      ...model.forcings.map((forcing): Task => ({
        reads: [forcing.set, forcing.reset],
        size: 16,
        emit: (code, own) => storage.forcing(code, forcing, own),
      })),
      ...model.latches.map(({ state, next }): Task => ({
        reads: [next],
        size: 3,
        emit: (code) => slots.copy(code, state, next),
      })),
      ...this.orderedTasks.values(),
    ];
  }
}
