import { type Bits, bitsOf, isKnown, levelAt } from '../../base/bits.ts';
import type { Time } from '../../base/time.ts';
import { type Cell, type Netlist, partPath } from '../../netlist/cells.ts';
import { type EngineState, type MemoryPage, type MemoryState, UNSET } from '../engine.ts';
import { sense } from '../event/levels.ts';
import { initialPages } from '../pages.ts';
import { startingLevel } from '../power-on.ts';
import { Bailout } from './bailout.ts';
import type { MemoryTable } from './memory-table.ts';
import type { Model } from './model/model.ts';
import type { WordSignal } from './model/signals.ts';
import { levelIn, putBits, putLevel } from './stored-levels.ts';

function holdsUnknown({ origin }: Pick<Cell, 'origin'>): Bailout {
  const part = partPath(origin);
  return new Bailout(`${part} holds an X or a Z. Drive all the inputs of ${part}, and reset it.`);
}

/** The X bits of a memory, as a memory of their own. */
function unknownPages(pages: MemoryState): MemoryState {
  return new Map(
    [...pages].flatMap(([number, { unknown }]) => (unknown ? [[number, { words: unknown }]] : [])),
  );
}

/** The inputs, storage, loops and memories in a model's heap, converted to and from an `EngineState`. */
export class HeapState {
  constructor(
    private readonly netlist: Netlist,
    private readonly model: Model,
  ) {}

  /** It leaves the clocks to the caller, and bails out at an X or a Z that the model has no room for. */
  load(state: EngineState, isReported: (cell: number) => boolean): void {
    const { heap, signals, stored, asyncPins, domains, loops, mutes, memories } = this.model;
    for (const { cell: index, nets, signal } of stored) {
      const cell = this.netlist.cells[index];
      for (let bit = 0; bit < nets.length; bit++)
        if (
          !putLevel(heap, signal, signals.bitOf[nets[bit]], startingLevel(cell, bit, state.levels[nets[bit]]))
        )
          throw holdsUnknown(cell);
    }
    for (const { held } of asyncPins) heap.setWide(held.detail, held.width, 0n);
    for (const { derived } of domains) if (derived) heap.set(derived.muted.detail, 0);
    for (const { raced } of loops) heap.set(raced.detail, 0);
    for (const [cell, muted] of mutes) heap.set(muted.detail, Number(isReported(cell)));
    this.netlist.memories.forEach((memory, index) => {
      const pages = state.memories[index] ?? initialPages(memory);
      const [table, unknown] = [this.unknownTable(index), unknownPages(pages)];
      if (!table && unknown.size > 0) throw holdsUnknown(memory);
      memories[index].load(pages);
      table?.load(unknown);
    });
  }

  save(time: Time): EngineState {
    const { heap, signals, stored } = this.model;
    const levels = new Uint8Array(this.netlist.netCount).fill(UNSET);
    for (const { nets, signal } of stored)
      for (const net of nets) levels[net] = levelIn(heap, signal, signals.bitOf[net]);
    return {
      time,
      levels,
      memories: this.netlist.memories.map((_, index) => this.pagesOf(index)),
      pending: [],
    };
  }

  canHold(cell: number, bits: Bits): boolean {
    const { value, unknown } = this.signalOf(cell);
    return value.op === 'state' && (unknown.op === 'state' || isKnown(bits));
  }

  /** For bits that the cell `canHold`. */
  write(cell: number, bits: Bits): void {
    const { heap, signals, asyncPins } = this.model;
    const signal = this.signalOf(cell);
    const { kind, out } = this.netlist.cells[cell];
    if (kind === 'input') return putBits(heap, signal, bits);
    out.forEach((net, bit) => putLevel(heap, signal, signals.bitOf[net], sense(levelAt(bits, bit))));
    for (const { state, heldValue } of asyncPins)
      if (state === signal.value || state === signal.unknown)
        heap.setWide(heldValue.detail, state.width, heap.getWide(state.detail, state.width));
  }

  readWord(memory: number, address: number): Bits {
    const table = this.model.memories[memory];
    const [value, unknown] = [table, this.unknownTable(memory)].map((each) =>
      bitsOf(each?.read(address) ?? 0n, table.memory.width),
    );
    return unknown.includes('1')
      ? value.replace(/./g, (bit, at: number) => (unknown[at] === '1' ? 'x' : bit))
      : value;
  }

  writeWord(memory: number, address: number, value: bigint, unknown = 0n): void {
    this.model.memories[memory].write(address, value);
    this.unknownTable(memory)?.write(address, unknown);
  }

  /** Returns a function that gives a word its present value again. */
  keepWord(memory: number, address: number): () => void {
    const [value, unknown] = [
      this.model.memories[memory].read(address),
      this.unknownTable(memory)?.read(address),
    ];
    return () => this.writeWord(memory, address, value, unknown);
  }

  private signalOf(cell: number): WordSignal {
    return this.model.signals.signalOf[this.netlist.cells[cell].out[0]];
  }

  private unknownTable(memory: number): MemoryTable | undefined {
    const index = this.model.unknownTables.get(memory);
    return index === undefined ? undefined : this.model.memories[index];
  }

  private pagesOf(memory: number): MemoryState {
    const values = this.model.memories[memory].save();
    const unknowns = this.unknownTable(memory)?.save();
    if (!unknowns) return values;
    const pages = new Map<number, MemoryPage>([...values].map(([number, { words }]) => [number, { words }]));
    for (const [number, { words: unknown }] of unknowns) {
      if (unknown.some(Boolean))
        pages.set(number, { words: values.get(number)?.words ?? new Uint32Array(unknown.length), unknown });
    }
    return pages;
  }
}
