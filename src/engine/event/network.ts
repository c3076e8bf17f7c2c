import type { Net } from '../../netlist/cells.ts';
import { TABLE_INPUTS } from './tables.ts';

/** Whatever is not a look-up table. It runs, in its turn, in each round in which an input has changed. */
export interface Actor {
  readonly inputs: readonly Net[];
  run(): void;
}

export interface Lookup {
  readonly inputs: readonly Net[];
  readonly table: number;
  readonly out: Net;
}

// A node's record: its table (or, negated, its actor), four inputs, its output, and that output's readers.
const [TABLE, INPUTS, OUT, FIRST_READER, END_READER, RECORD] = [0, 1, 5, 6, 7, 8];

/** Nodes in the order in which they run, and which of them are due: the engine's inner loop. */
export class Network {
  private records = new Int32Array();
  private tables: Uint8Array = new Uint8Array();
  private readonly actors: Actor[] = [];
  /** The nodes that read each net are `readers[firstReader[net]]` up to `readers[firstReader[net + 1]]`. */
  private readonly firstReader: Int32Array;
  private readers = new Int32Array();
  /** A bit for each node, and a byte for each block of 1,024, so that a quiet circuit costs next to nothing. */
  private due = new Int32Array();
  private dueBlocks = new Uint8Array();
  /** What storage has decided on for the next round, as `net * 4 + level`. */
  private readonly changes: Int32Array;
  private changeCount = 0;
  private readonly wakeUps: number[] = [];

  constructor(readonly levels: Uint8Array) {
    this.firstReader = new Int32Array(levels.length + 1);
    this.changes = new Int32Array(levels.length);
  }

  /** Whether storage has asked for another round. */
  get busy(): boolean {
    return this.changeCount > 0 || this.wakeUps.length > 0;
  }

  load(nodes: readonly (Actor | Lookup)[], tables: Uint8Array): void {
    const { firstReader } = this;
    for (const { inputs } of nodes) for (const net of inputs) firstReader[net + 1]++;
    for (let net = 1; net < firstReader.length; net++) firstReader[net] += firstReader[net - 1];
    const free = firstReader.slice();
    this.readers = new Int32Array(firstReader[firstReader.length - 1]);
    this.records = new Int32Array(nodes.length * RECORD);
    nodes.forEach((node, index) => {
      for (const net of node.inputs) this.readers[free[net]++] = index;
      const at = index * RECORD;
      if ('run' in node) {
        this.records[at + TABLE] = -this.actors.push(node);
        return;
      }
      this.records[at + TABLE] = node.table;
      for (let place = 0; place < TABLE_INPUTS; place++) this.records[at + INPUTS + place] = node.inputs[place] ?? 0;
      this.records[at + OUT] = node.out;
      this.records[at + FIRST_READER] = firstReader[node.out];
      this.records[at + END_READER] = firstReader[node.out + 1];
    });
    this.tables = tables;
    this.due = new Int32Array(Math.ceil(nodes.length / 32));
    this.dueBlocks = new Uint8Array(Math.ceil(nodes.length / 1024));
  }

  /** Forgets what storage has decided. */
  cancel(): void {
    this.changeCount = this.wakeUps.length = 0;
  }

  wakeAll(): void {
    for (let node = 0; node < this.records.length / RECORD; node++) this.wake(node);
  }

  /** From an actor, only for a node that comes after it. */
  wake(node: number): void {
    this.due[node >> 5] |= 1 << node;
    this.dueBlocks[node >> 10] = 1;
  }

  wakeNextRound(node: number): void {
    this.wakeUps.push(node);
  }

  set(net: Net, level: number): void {
    if (this.levels[net] === level) return;
    this.levels[net] = level;
    const { readers, firstReader } = this;
    for (let at = firstReader[net], end = firstReader[net + 1]; at < end; at++) this.wake(readers[at]);
  }

  setNextRound(net: Net, level: number): void {
    if (this.levels[net] !== level) this.changes[this.changeCount++] = net * 4 + level;
  }

  /** Replaces each change that storage has decided on. */
  reviseChanges(revise: (net: Net) => number): void {
    const nets = this.changes.slice(0, this.changeCount).map((change) => change >> 2);
    this.changeCount = 0;
    for (const net of nets) this.setNextRound(net, revise(net));
  }

  /** Storage takes the values that it decided on; the logic settles; storage decides anew. */
  round(): void {
    const { changes, dueBlocks, wakeUps } = this;
    for (let index = 0; index < this.changeCount; index++) this.set(changes[index] >> 2, changes[index] & 3);
    this.changeCount = 0;
    while (wakeUps.length > 0) this.wake(wakeUps.pop() as number);
    for (let block = 0; block < dueBlocks.length; block++) {
      if (dueBlocks[block] === 0) continue;
      this.runBlock(block);
      dueBlocks[block] = 0;
    }
  }

  private runBlock(block: number): void {
    const { levels, records, tables, readers, due, dueBlocks } = this;
    const end = Math.min(due.length, (block + 1) * 32);
    for (let word = block * 32; word < end; word++) {
      for (let bits = due[word]; bits !== 0; bits = due[word]) {
        due[word] = bits & (bits - 1);
        const at = ((word << 5) + 31 - Math.clz32(bits & -bits)) << 3;
        const table = records[at];
        if (table < 0) {
          this.actors[~table].run();
          continue;
        }
        const mix =
          levels[records[at + INPUTS]] |
          (levels[records[at + INPUTS + 1]] << 2) |
          (levels[records[at + INPUTS + 2]] << 4) |
          (levels[records[at + INPUTS + 3]] << 6);
        const level = tables[table | mix];
        const out = records[at + OUT];
        if (levels[out] === level) continue;
        levels[out] = level;
        for (let next = records[at + FIRST_READER], last = records[at + END_READER]; next < last; next++) {
          const reader = readers[next];
          due[reader >> 5] |= 1 << reader;
          dueBlocks[reader >> 10] = 1;
        }
      }
    }
  }
}
