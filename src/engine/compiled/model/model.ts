import type { Bus, Net } from '../../../netlist/cells.ts';
import type { LogicStep } from '../../../netlist/order.ts';
import type { WasmHeap } from '../heap.ts';
import type { MemoryTable } from '../memory-table.ts';
import type { WordGraph, WordNode } from './graph.ts';
import type { WordSignal, WordSignals } from './signals.ts';

// A netlist as words: logic is a graph over `state` nodes, and storage takes `kept` nodes of that graph.

export interface StoredWord {
  readonly state: WordNode;
  readonly next: WordNode;
}

export interface Register extends StoredWord {
  readonly isForced: boolean;
}

/** The asynchronous pins of a register. */
export interface AsyncPins {
  readonly state: WordNode;
  readonly set: WordNode;
  readonly reset: WordNode;
  /** The bits that were forced in the round before, which therefore ignore an edge, and what they became. */
  readonly held: WordNode;
  readonly heldValue: WordNode;
}

export interface WordWritePort {
  readonly memory: number;
  readonly width: number;
  readonly address: WordNode;
  readonly data: WordNode;
  readonly enable: WordNode;
  readonly followsLevel: boolean;
}

export interface SamplePort {
  readonly cell: number;
  readonly data: WordNode;
  readonly enable: WordNode;
}

/** A register or write port on a derived clock, as a report of a glitch needs it. */
export interface ClockedCell {
  readonly cell: number;
  readonly clock: Net;
  /** Whether an edge now would count. */
  readonly takes: WordNode;
  /** The last instant in which one did. */
  readonly clockedAt: WordNode;
}

export interface DerivedClock {
  /** Its level in the round before. */
  readonly lastLevel: WordNode;
  /** The last instant in which it changed. */
  readonly changedAt: WordNode;
  /** Set once every glitch that it could cause has been reported. */
  readonly muted: WordNode;
  readonly clocked: ClockedCell[];
}

/** All the storage on one edge of one clock. */
export interface Domain {
  /** The state of a clock cell, or a kept node for any other clock. */
  readonly clock: WordNode;
  /** The clock's level after the edge. */
  readonly level: number;
  /** Undefined for the clock of a clock cell, which changes at most once in an instant. */
  readonly derived?: DerivedClock;
  readonly registers: Register[];
  readonly writes: WordWritePort[];
  readonly samplers: SamplePort[];
  /** Whether an edge now might store an X. */
  mayStoreX: WordNode;
}

/** The bits of a cell for which `set` and `reset` are both 1. */
export interface Conflict {
  readonly cell: number;
  readonly bits: WordNode;
}

/**
 * The output of an input, a register, a latch or a gate on a loop. Each word of the signal is a state, or 0.
 * The pieces of a split counter share one signal.
 */
export interface StoredBus {
  readonly cell: number;
  readonly nets: Bus;
  readonly signal: WordSignal;
}

/** A loop of gates. It steps on working copies of its nets, and the rest of the circuit sees only where that ends. */
export interface GateLoop {
  readonly steps: readonly LogicStep[];
  readonly members: readonly {
    readonly net: Net;
    readonly working: WordSignal;
    readonly published: WordSignal;
  }[];
  /** Its copies of the nets that come in, and the kept nodes that those are taken from. */
  readonly outside: readonly { readonly net: Net; readonly signal: WordSignal }[];
  readonly inputs: readonly StoredWord[];
  /** One step of the members that act at once (see `isInstant`), and one of the other gates. Both read only the copies. */
  readonly instant: readonly StoredWord[];
  readonly gates: readonly StoredWord[];
  /** Set at its first race. */
  readonly raced: WordNode;
}

/** The storage for which a model keeps a second word, of X bits. All other storage holds only 0 and 1. */
export interface XStorage {
  /** The inputs, registers and latches that can hold X. Inputs among them can hold Z too. */
  readonly cells: ReadonlySet<number>;
  /** The memories that can hold X. */
  readonly memories: ReadonlySet<number>;
}

export interface Model {
  readonly heap: WasmHeap;
  readonly graph: WordGraph;
  readonly signals: WordSignals;
  /** By the index of the cell. */
  readonly states: ReadonlyMap<number, WordNode>;
  readonly stored: readonly StoredBus[];
  /** Those of the netlist, and then the tables of X bits. */
  readonly memories: readonly MemoryTable[];
  /** For each memory that can hold X, the index of the table of its X bits. */
  readonly unknownTables: ReadonlyMap<number, number>;
  /** The addresses between which all state but the memories lies. */
  readonly stateRange: readonly [start: number, end: number];

  /** Clock cells that keep the same time share one entry. */
  readonly clocks: readonly { readonly cell: number; readonly state: WordNode }[];
  readonly domains: readonly Domain[];
  readonly asyncPins: readonly AsyncPins[];
  readonly latches: readonly StoredWord[];
  readonly loops: readonly GateLoop[];
  /** Settles a loop that its own steps could not; see `race-solver.ts`. */
  readonly races: { solve(loop: GateLoop): number };
  /** The ports that follow a level or share their memory with another clock, in the order of their cells. */
  readonly orderedWrites: readonly WordWritePort[];
  readonly conflicts: readonly Conflict[];
  /** Whether any round now might store an X. */
  readonly mayStoreX: WordNode;
  /** Whether drivers are in contention anywhere but at the cells that are muted. */
  readonly contention: WordNode;
  /** By `resolve` cell: the state that mutes it, once its contention has been reported. */
  readonly mutes: ReadonlyMap<number, WordNode>;
  /** Whether a two-way bus is switched on in a ring. */
  readonly busInRing: WordNode;
  /** Whether its delays have been left out, so that it must stop before a change whose timing matters. */
  readonly isTimed: boolean;
}
