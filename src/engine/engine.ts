import type { Bits } from '../base/bits.ts';
import type { Runs } from '../base/runs.ts';
import type { Time } from '../base/time.ts';
import type { Bus, Net } from '../netlist/cells.ts';

export type EngineKind = 'event' | 'compiled';
export type EngineChoice = EngineKind | 'auto';

/** Something that went wrong in a run, reported once for each code and place. */
export interface Fault {
  /**
   * - `contention`: `cells` is the resolve cell, `nets` its clashing outputs.
   * - `oscillation`, `race`: the cells and nets of the loop.
   * - `set-and-reset`: the register or latch.
   * - `glitch`: the storage that was clocked by a pulse of no width, and its clock net.
   */
  readonly code: 'contention' | 'oscillation' | 'race' | 'set-and-reset' | 'glitch';
  readonly cells: readonly number[];
  readonly nets: readonly Net[];
  readonly time: Time;
}

/** Faults with one key are one fault. */
export function faultKey({ code, cells, nets }: Omit<Fault, 'time'>): string {
  return `${code} ${code === 'glitch' ? nets[0] : cells[0]}`;
}

/** Neighbouring words of a memory: one slot a word up to 32 bits, else two, the low half first. */
export interface MemoryPage {
  readonly words: Uint32Array;
  /** Which bits are X; left out if none is. */
  readonly unknown?: Uint32Array;
}

/** The pages of one memory, by their numbers (see `pages.ts`). A page that is left out holds zeros. */
export type MemoryState = ReadonlyMap<number, MemoryPage>;

/** In `EngineState.levels`: start this net as at power-on. */
export const UNSET = 4;

/** A moment between instants, as plain data that either engine can go on from. */
export interface EngineState {
  readonly time: Time;
  /** A `Level` for each net. Only inputs, storage, loops and delays matter: the rest may be `UNSET`. */
  readonly levels: Uint8Array;
  /** Undefined for a memory that holds its initial words. */
  readonly memories: readonly (MemoryState | undefined)[];
  /** Changes on their way through delay cells. */
  readonly pending: readonly { readonly net: Net; readonly level: number; readonly time: Time }[];
  /** One net of each loop that is X only because it oscillates, and tries again when its inputs change. */
  readonly oscillating?: readonly Net[];
}

export interface EngineListener {
  fault(fault: Fault): void;
  /** What a `sample` cell took, in order: in batches, all handed over before a call returns or a watcher runs. */
  samples(cell: number, runs: Runs): void;
  /** Called now and then in a long `advance` of an engine whose speed can change suddenly. It may `halt`. */
  progress?(): void;
}

/** What the changes that are on their way through delays will come to, known without running them. */
export interface Forecast {
  /** All is at rest by then, unless a clock edge comes first. */
  readonly time: Time;
  read(bus: Bus): Bits;
}

/** The most bits of a bus that a sweep writes or reads. */
export const MOST_SWEEP_BITS = 32;

/**
 * A quick way through many changes of the inputs, in whole words. It takes the circuit from one state of rest to the
 * next, but lets no time pass. Inputs and outputs are known by their places in the lists that it was made with.
 */
export interface InputSweep {
  /** How long the delays of a step would take, at most. */
  readonly longestPath: Time;
  /** False if the change needs the engine's ordinary calls, as a fault does. Then nothing has changed. */
  step(inputs: readonly number[], values: Int32Array): boolean;
  /** As a signed word of 32 bits, or NaN if a bit is X or Z. */
  read(output: number): number;
  /** For a circuit with delays: goes back to before the last step. */
  takeBack(): void;
}

/** Runs one netlist. It is powered on and settled when made. Cells are known by their index. */
export interface Engine {
  /** The engine that is running now. It changes when one hands over to the other. */
  readonly kind: EngineKind;
  /** Why the compiled engine is not running, if it is not. The last sentence says what to change, and can stand alone. */
  readonly whyNotCompiled: string | undefined;
  /** Why compiled code is much slower than it could be, in the same form. */
  readonly whySlow?: string;
  readonly time: Time;
  /** Sometimes known once a change of the inputs has been settled. It holds until the next call that is not its own. */
  readonly forecast?: Forecast | undefined;

  read(bus: Bus): Bits;
  /**
   * Gives an `input` cell a value, or overwrites a `register` or `latch`. Nothing follows until `settle`,
   * `stepRound` or `advance`, so several changes can land together.
   */
  write(cell: number, bits: Bits): void;
  readWord(memory: number, address: number): Bits;
  /** Like `write`, for one word of a memory. */
  writeWord(memory: number, address: number, value: bigint): void;

  /** Sometimes offered by a circuit at rest that has no clock and no watcher. It holds until a call other than `read`. */
  sweep?(inputs: readonly Bus[], outputs: readonly Bus[]): InputSweep | undefined;

  /** Finishes the present instant; no time passes. */
  settle(): void;
  /** Settles, then runs every instant up to and including `until`, where `time` ends unless `halt` is called. */
  advance(until: Time): void;
  /** For a watcher or listener: makes `advance` return when the present instant has settled. */
  halt(): void;
  /** When the next clock edge or delayed change is due. */
  nextEventTime(): Time | undefined;
  /** Runs one round, of the next instant if this one has settled; true if more rounds follow in it. */
  stepRound(): boolean;

  /**
   * Calls `changed` when the bus has changed, and returns a function that stops it. `instant` reports settled values;
   * `round` also those between rounds, so pulses of no width show. The callback may `read` and `halt`.
   */
  watch(bus: Bus, changed: () => void, grain?: 'instant' | 'round'): () => void;

  save(): EngineState;
  /** Goes to a state and settles as at power-on: nothing sees an edge, and faults may be reported anew. */
  restore(state: EngineState): void;
}
