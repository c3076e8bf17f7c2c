import { DisjointSets } from '../../base/disjoint-sets.ts';
import type { Point } from '../../base/geometry.ts';
import { remembered } from '../../base/lists.ts';
import { type DigitalFile, type Element, GRID } from './file.ts';

/** What a file's wires and tunnels join. Only the ends of a wire connect, and only where they meet exactly. */
export class Connections {
  private readonly points = new Map<string, number>();
  private readonly wired = new DisjointSets();
  private readonly tunnelled = new DisjointSets();
  private readonly tunnels: Element[];

  constructor({ wires, elements }: DigitalFile) {
    for (const [from, to] of wires) this.wired.join(this.indexOf(keyOf(from)), this.indexOf(keyOf(to)));
    this.tunnels = elements.filter((element) => element.name === 'Tunnel' && tunnelName(element));
    for (const tunnel of this.tunnels)
      this.tunnelled.join(this.islandAt(tunnel.at), this.indexOf(`tunnel ${tunnelName(tunnel)}`));
  }

  /** The same number for all points that wires join. */
  islandAt(point: Point): number {
    return this.wired.find(this.indexOf(keyOf(point)));
  }

  /** The same number for all islands that tunnels join. */
  netOf(island: number): number {
    return this.tunnelled.find(island);
  }

  /** An island that touches nothing in the file. */
  freshIsland(): number {
    return this.indexOf(`fresh ${this.points.size}`);
  }

  /** The name of each net that has a tunnel. */
  tunnelNames(): Map<number, string> {
    return new Map(
      this.tunnels.toReversed().map((tunnel) => [this.netOf(this.islandAt(tunnel.at)), tunnelName(tunnel)]),
    );
  }

  private indexOf(key: string): number {
    return remembered(this.points, key, () => this.points.size);
  }
}

function tunnelName({ attributes }: Element): string {
  return attributes.text('NetName').trim();
}

/** In the file's own whole units, since sums of fractions of a step are not exact. */
function keyOf([x, y]: Point): string {
  return `${Math.round(x * GRID)} ${Math.round(y * GRID)}`;
}
