import type { Net } from '../../../netlist/cells.ts';
import type { Heap } from '../heap.ts';
import type { Graph, Node } from './graph.ts';
import type { Signals } from './signals.ts';

// A netlist as words: logic is a graph over `state` nodes, and storage takes `kept` nodes of that graph.

export interface Stored {
  readonly cell: number;
  readonly state: Node;
  readonly next: Node;
}

export interface Register extends Stored {
  readonly isForced: boolean;
}

/** The asynchronous pins of a register. */
export interface Forcing {
  readonly cell: number;
  readonly state: Node;
  readonly set: Node;
  readonly reset: Node;
  /** The bits that were forced in the round before, which therefore ignore an edge, and what they became. */
  readonly held: Node;
  readonly heldValue: Node;
}

export interface WritePort {
  readonly memory: number;
  readonly width: number;
  readonly address: Node;
  readonly data: Node;
  readonly enable: Node;
  readonly followsLevel: boolean;
}

export interface Sampler {
  readonly cell: number;
  readonly data: Node;
  readonly enable: Node;
}

/** A register or write port on a derived clock, as a report of a glitch needs it. */
export interface Clocked {
  readonly cell: number;
  readonly clock: Net;
  /** Whether an edge now would count. */
  readonly takes: Node;
  /** The last instant in which one did. */
  readonly clockedAt: Node;
}

export interface DerivedClock {
  /** Its level in the round before. */
  readonly lastLevel: Node;
  /** The last instant in which it changed. */
  readonly changedAt: Node;
  /** Set once every glitch that it could cause has been reported. */
  readonly muted: Node;
  readonly clocked: Clocked[];
}

/** All the storage on one edge of one clock. */
export interface Domain {
  /** The state of a clock cell, or a kept node for any other clock. */
  readonly clock: Node;
  /** The clock's level after the edge. */
  readonly level: number;
  /** Undefined for the clock of a clock cell, which changes at most once in an instant. */
  readonly derived?: DerivedClock;
  readonly registers: Register[];
  readonly writes: WritePort[];
  readonly samplers: Sampler[];
  /** Whether an edge now might store an X. */
  doubt: Node;
}

/** The bits of a cell for which `set` and `reset` are both 1. */
export interface Conflict {
  readonly cell: number;
  readonly bits: Node;
}

export interface Model {
  readonly heap: Heap;
  readonly graph: Graph;
  readonly signals: Signals;
  /** By the index of the cell. */
  readonly states: ReadonlyMap<number, Node>;
  readonly memoryAddresses: readonly number[];
  /** The addresses between which all state but the memories lies. */
  readonly stateRange: readonly [start: number, end: number];

  /** Clock cells that keep the same time share one entry. */
  readonly clocks: readonly { readonly cell: number; readonly state: Node }[];
  readonly domains: readonly Domain[];
  readonly forcings: readonly Forcing[];
  readonly latches: readonly Stored[];
  /** The ports that follow a level or share their memory with another clock, in the order of their cells. */
  readonly orderedWrites: readonly WritePort[];
  readonly conflicts: readonly Conflict[];
  /** Whether any round now might store an X. */
  readonly doubt: Node;
  /** Whether drivers may be in contention. */
  readonly clash: Node;
}
