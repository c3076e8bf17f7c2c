import { DisjointSets } from '../../base/disjoint-sets.ts';
import type { Point } from '../../base/geometry.ts';
import { type DigitalFile, type Element } from './file.ts';

/** What a file's wires and tunnels join. Only the ends of a wire connect, and only where they meet exactly. */
export class Connections {
  private readonly points = new Map<string, number>();
  private readonly wired = new DisjointSets();
  private readonly tunnelled = new DisjointSets();
  private readonly tunnels: Element[];

  constructor({ wires, elements }: DigitalFile) {
    for (const [from, to] of wires) this.wired.join(this.indexOf(from.join()), this.indexOf(to.join()));
    this.tunnels = elements.filter((element) => element.name === 'Tunnel' && tunnelName(element));
    for (const tunnel of this.tunnels)
      this.tunnelled.join(this.islandAt(tunnel.at), this.indexOf(`tunnel ${tunnelName(tunnel)}`));
  }

  /** The same number for all points that wires join. */
  islandAt(point: Point): number {
    return this.wired.find(this.indexOf(point.join()));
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
    if (!this.points.has(key)) this.points.set(key, this.points.size);
    return this.points.get(key) ?? 0;
  }
}

function tunnelName({ attributes }: Element): string {
  return attributes.text('NetName').trim();
}
