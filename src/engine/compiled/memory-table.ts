import { type Memory, partPath } from '../../netlist/cells.ts';
import type { MemoryPage, MemoryState } from '../engine.ts';
import { PAGE_BITS, pageCount, pageLength, slotCount, slotsPerWord } from '../pages.ts';
import { Bailout } from './bailout.ts';
import { bytesFor, type WasmHeap } from './heap.ts';

/** Up to this many pages, comparing them all at a snapshot is cheaper than marking each write. */
const MOST_UNMARKED_PAGES = 32;
/** Addresses must stay positive as 32-bit integers, and leave room for the rest of the heap. */
const MOST_BYTES = 2 ** 30;

function sameWords(a: Uint32Array, b: Uint32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

const ZEROS = new Uint32Array(2 ** PAGE_BITS);

/**
 * One memory in the heap. It has room for every word, so that an access is one instruction. The system gives that room
 * real memory only where it is touched, so nothing here may touch an empty page of a large memory.
 */
export class MemoryTable {
  readonly address: number;
  /** For a large memory, the address of one word a page, which a write to that page sets to 1. */
  readonly marks?: number;
  /** What it held when last saved or loaded, so that snapshots share the pages that have not changed. */
  private saved: MemoryState = new Map();

  constructor(
    private readonly heap: WasmHeap,
    readonly memory: Memory,
  ) {
    if (heap.top + 4 * slotCount(memory) > MOST_BYTES)
      throw new Bailout(
        `The memories' addresses span more than 1 GB in all. Give ${partPath(memory.origin)} fewer address bits.`,
      );
    this.address = heap.allocate(4 * slotCount(memory));
    if (pageCount(memory) > MOST_UNMARKED_PAGES) this.marks = heap.allocate(4 * pageCount(memory));
  }

  load(state: MemoryState): void {
    for (const number of [...this.saved.keys(), ...this.written()]) this.page(number).fill(0);
    for (const [number, { words }] of state) this.page(number).set(words);
    this.saved = state;
  }

  save(): MemoryState {
    const changed = this.written()
      .filter((number) => !sameWords(this.page(number), this.saved.get(number)?.words ?? ZEROS))
      .map((number): [number, MemoryPage] => [number, { words: this.page(number).slice() }]);
    if (changed.length > 0) this.saved = new Map([...this.saved, ...changed]);
    return this.saved;
  }

  read(address: number): bigint {
    return this.heap.getWide(this.placeOf(address), this.memory.width);
  }

  write(address: number, value: bigint): void {
    this.heap.setWide(this.placeOf(address), this.memory.width, value);
    const page = (address * slotsPerWord(this.memory)) >>> PAGE_BITS;
    if (this.marks !== undefined) this.heap.set(this.marks + 4 * page, 1);
  }

  /** The pages that may differ from `saved`. A page stays marked, because undoing a batch also writes to it. */
  private written(): number[] {
    const { heap, marks } = this;
    const written: number[] = [];
    for (let number = 0, count = pageCount(this.memory); number < count; number++)
      if (marks === undefined || heap.get(marks + 4 * number)) written.push(number);
    return written;
  }

  private page(number: number): Uint32Array {
    const bytes = 4 * pageLength(this.memory);
    return this.heap.range(this.address + number * bytes, this.address + (number + 1) * bytes);
  }

  private placeOf(address: number): number {
    const { width, addressWidth } = this.memory;
    if (!(address >= 0 && address < 2 ** addressWidth))
      throw new RangeError(`A memory has no word ${address}`);
    return this.address + address * bytesFor(width);
  }
}
