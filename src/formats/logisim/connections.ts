import { DisjointSets } from '../../base/disjoint-sets.ts';
import type { Point } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { type Drawing, isBuiltIn, type Wire } from './file.ts';

/** Wires that run on from each other along one line. */
interface Stretch {
  readonly start: number;
  end: number;
  readonly index: number;
}

type Axis = 0 | 1;

function stretchAt(stretches: readonly Stretch[], place: number): Stretch | undefined {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stretches[middle].end < place) low = middle + 1;
    else high = middle;
  }
  return stretches[low]?.start <= place ? stretches[low] : undefined;
}

/** What a circuit's wires and tunnels join. A pin or a wire's end joins any wire that it lies on; crossings do not. */
export class Connections {
  /** The label of each net that has a tunnel. */
  readonly tunnelNames = new Map<number, string>();
  private count = 0;
  private readonly lines: readonly ReadonlyMap<number, readonly Stretch[]>[];
  private readonly points = new Map<string, { index: number; things: number }>();
  private readonly wired = new DisjointSets();
  private readonly tunnelled = new DisjointSets();
  private readonly pinCounts = new Map<number, number>();

  /** `pins` holds the place of every pin of every component but the tunnels. */
  constructor({ wires, components }: Drawing, pins: readonly Point[]) {
    this.lines = [this.linesOf(wires, 0), this.linesOf(wires, 1)];
    const tunnels = components.filter((component) => isBuiltIn(component, 'Tunnel'));
    for (const point of [...wires.flat(), ...pins, ...tunnels.map(({ at }) => at)]) this.add(point);
    const byLabel = groupBy(
      tunnels.filter(({ label }) => label),
      ({ label }) => label,
    );
    for (const alike of byLabel.values())
      for (const { at } of alike) this.tunnelled.join(this.islandAt(at), this.islandAt(alike[0].at));
    for (const [label, [{ at }]] of byLabel)
      if (!this.tunnelNames.has(this.netAt(at))) this.tunnelNames.set(this.netAt(at), label);
    for (const net of pins.map((at) => this.netAt(at)))
      this.pinCounts.set(net, (this.pinCounts.get(net) ?? 0) + 1);
  }

  /** The same number for all pins that wires join. */
  islandAt(pin: Point): number {
    return this.wired.find(this.points.get(pin.join())?.index ?? this.freshIsland());
  }

  /** The same number for all islands that tunnels join. */
  netOf(island: number): number {
    return this.tunnelled.find(island);
  }

  /** An island that touches nothing in the file. */
  freshIsland(): number {
    return this.count++;
  }

  /** Whether anything lies on a pin, if only a wire that leads nowhere. */
  isTouched(pin: Point): boolean {
    return (this.points.get(pin.join())?.things ?? 0) > 1;
  }

  /** Whether a pin leads to another. */
  isUsed(pin: Point): boolean {
    return (this.pinCounts.get(this.netAt(pin)) ?? 0) > 1;
  }

  /** The label of a tunnel that a pin leads to; empty if there is none. */
  tunnelAt(pin: Point): string {
    return this.tunnelNames.get(this.netAt(pin)) ?? '';
  }

  private netAt(pin: Point): number {
    return this.netOf(this.islandAt(pin));
  }

  private linesOf(wires: readonly Wire[], axis: Axis): Map<number, Stretch[]> {
    const along = wires.filter(([from, to]) => from[axis] !== to[axis]);
    return new Map(
      Array.from(
        groupBy(along, ([from]) => from[1 - axis]),
        ([line, onLine]) => {
          const spans = onLine.map((wire) => wire.map((point) => point[axis]).sort((a, b) => a - b));
          const stretches: Stretch[] = [];
          for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
            const last = stretches.at(-1);
            if (last && start <= last.end) last.end = Math.max(last.end, end);
            else stretches.push({ start, end, index: this.freshIsland() });
          }
          return [line, stretches];
        },
      ),
    );
  }

  private add(point: Point): void {
    const known = this.points.get(point.join());
    if (known) {
      known.things++;
      return;
    }
    const index = this.freshIsland();
    const under = this.lines.flatMap(
      (lines, axis) => stretchAt(lines.get(point[1 - axis]) ?? [], point[axis]) ?? [],
    );
    for (const stretch of under) this.wired.join(index, stretch.index);
    this.points.set(point.join(), { index, things: 1 + under.length });
  }
}
