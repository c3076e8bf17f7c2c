import type { Time } from '../../base/time.ts';
import type { ClockCell } from '../../netlist/cells.ts';
import { edgesUpTo, edgeTime } from '../clocks.ts';

/** What to run next: one clock alone for some edges, or one instant in which several change. */
export interface Stretch {
  readonly clocks: readonly number[];
  readonly edges: number;
}

/** Where each clock is, taken many edges at a time. */
export class Clocks {
  private edges: bigint[] = [];
  private times: Time[] = [];

  constructor(private readonly cells: readonly ClockCell[]) {}

  /** When the next edge comes. */
  get next(): Time | undefined {
    let first: Time | undefined;
    for (const time of this.times) if (first === undefined || time < first) first = time;
    return first;
  }

  seek(time: Time): void {
    this.edges = this.cells.map((cell) => edgesUpTo(cell, time));
    this.times = this.cells.map((cell, clock) => edgeTime(cell, this.edges[clock]));
  }

  levelOf(clock: number): number {
    return Number(this.edges[clock] & 1n);
  }

  stretch(until: Time, mostEdges: number): Stretch | undefined {
    const { next, times } = this;
    if (next === undefined || next > until) return undefined;
    const clocks: number[] = [];
    let end = until;
    for (let clock = 0; clock < times.length; clock++) {
      if (times[clock] === next) clocks.push(clock);
      else if (times[clock] <= end) end = times[clock] - 1n;
    }
    if (clocks.length > 1) return { clocks, edges: 1 };
    const edges = edgesUpTo(this.cells[clocks[0]], end) - this.edges[clocks[0]];
    return { clocks, edges: Math.min(Number(edges), mostEdges) };
  }

  /** Takes some edges, and gives the time of the last. */
  pass({ clocks, edges }: Stretch): Time {
    const [first] = clocks;
    const last =
      edges === 1 ? this.times[first] : edgeTime(this.cells[first], this.edges[first] + BigInt(edges - 1));
    for (const clock of clocks)
      this.times[clock] = edgeTime(this.cells[clock], (this.edges[clock] += BigInt(edges)));
    return last;
  }
}
