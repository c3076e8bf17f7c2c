import type { WasmHeap } from '../heap.ts';
import type { Model } from '../model/model.ts';
import type { Flag } from './flags.ts';

// Why generated code leaves its clock loop: the bits of `ControlBlock.status`.
/** Something that triggers storage has changed, so the instant needs another round. */
export const NEEDS_ROUND = 1;
/** JavaScript must look when the instant has settled. */
export const STOP = 2;
/** JavaScript must look before the next round. */
export const PAUSE = 4;
/** Storage may have taken an X: the event engine must run this instant. */
export const STORED_X = 8;
/** The instant has had too many rounds, so the event engine must run it too. */
export const TOO_MANY_ROUNDS = 16;

/** Fewer than the event engine allows, so that it alone decides what is an oscillation. */
const MOST_ROUNDS = 900;
/** The most clock edges in one call. V8 swaps in optimised code only between calls. */
export const MOST_EDGES = 32_768;
export const RUN_BYTES = 8;
/** A buffer of samples has room for at least this many runs once it is full. */
export const SPARE_RUNS = 512;
export const JOURNAL_ENTRY_BYTES = 16;
const JOURNAL_ENTRIES = 4096;

/** The 64-bit fields of a clock's timer. Times are in picoseconds and in fractions of one over `denominator`. */
export const TIMER = {
  next: 0,
  fraction: 8,
  denominator: 16,
  low: { whole: 24, fraction: 32 },
  high: { whole: 40, fraction: 48 },
  bytes: 56,
} as const;

/** A buffer that generated code fills. When `cursor` passes `full` there is still room to finish the instant. */
export interface OutputBuffer {
  /** The address of the word that holds the next free address. */
  readonly cursor: number;
  readonly start: number;
  readonly full: number;
}

/** The addresses through which JavaScript and every program of one circuit communicate. */
export class ControlBlock {
  readonly status: number;
  /** Not 0 while powering on, when nothing sees an edge. */
  readonly poweringOn: number;
  readonly rounds: number;
  readonly mostRounds: number;
  /** Counts the instants that took further rounds. */
  readonly instant: number;
  /** Count the instants that `stride` has taken edge by edge, and in 64 bits the operators that its leaps have run. */
  readonly stepped: number;
  readonly work: number;
  /** For interleaving clocks: a timer for each, the time of the last instant to run, and of the last that ran. */
  readonly timers: readonly number[];
  readonly until: number;
  readonly now: number;
  /** By the index of the sample cell. */
  readonly samples = new Map<number, OutputBuffer>();
  /** Whether an instant might have to be undone. */
  readonly mayUndo: boolean;
  /** For undoing: the address of each memory word that changed, and the 8 bytes that were there. */
  readonly journal: OutputBuffer | undefined;

  constructor(model: Model) {
    const { heap, graph, domains, asyncPins, latches, loops, orderedWrites } = model;
    [this.status, this.poweringOn, this.rounds] = [heap.allocate(), heap.allocate(), heap.allocate()];
    [this.instant, this.until, this.now] = [heap.allocate(8), heap.allocate(8), heap.allocate(8)];
    [this.stepped, this.work] = [heap.allocate(), heap.allocate(8)];
    this.timers = model.clocks.map(() => heap.allocate(TIMER.bytes));
    const triggered =
      asyncPins.length +
      latches.length +
      loops.length +
      orderedWrites.length +
      domains.filter(({ derived }) => derived).length;
    this.mostRounds = MOST_ROUNDS + triggered;
    for (const { cell } of domains.flatMap(({ samplers }) => samplers)) {
      const slack = Math.max(SPARE_RUNS, this.mostRounds) + 1;
      this.samples.set(cell, newBuffer(heap, RUN_BYTES, MOST_EDGES / 2, slack));
    }
    const conditions = [
      model.contention,
      model.busInRing,
      model.mayStoreX,
      ...domains.map(({ mayStoreX }) => mayStoreX),
    ];
    this.mayUndo = triggered > 0 || model.isTimed || conditions.some((condition) => condition !== graph.zero);
    const ports = orderedWrites.length + domains.reduce((sum, { writes }) => sum + writes.length, 0);
    const slack = ports * (this.mostRounds + 2) + 1;
    this.journal =
      this.mayUndo && ports > 0 ? newBuffer(heap, JOURNAL_ENTRY_BYTES, JOURNAL_ENTRIES, slack) : undefined;
  }

  flag(mask: number): Flag {
    return { address: this.status, mask };
  }
}

function newBuffer(heap: WasmHeap, entryBytes: number, entries: number, slack: number): OutputBuffer {
  const [cursor, start] = [heap.allocate(), heap.allocate(entryBytes * (entries + slack))];
  heap.set(cursor, start);
  return { cursor, start, full: start + entryBytes * entries };
}
