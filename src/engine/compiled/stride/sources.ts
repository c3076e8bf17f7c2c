import type { WordGraph, WordNode } from '../model/graph.ts';

/** The kinds of state that a node may depend on. One that depends on none of them is steady. */
export const SOURCE = { scripted: 1, ramp: 2, free: 4 } as const;

/** What each node of a growing graph depends on. */
export class Sources {
  private readonly kinds: number[] = [];
  private readonly depths: number[] = [];

  /** Each state must be in `ofStates` before a later node is asked for. */
  constructor(
    private readonly graph: WordGraph,
    private readonly ofStates: ReadonlyMap<WordNode, number>,
  ) {}

  of({ id }: WordNode): number {
    const { kinds, depths } = this;
    while (kinds.length <= id) {
      const node = this.graph.nodes[kinds.length];
      let [kind, depth] = [node.op === 'state' ? (this.ofStates.get(node) ?? 0) : 0, 0];
      for (const arg of node.args) {
        kind |= kinds[arg.id];
        depth = Math.max(depth, depths[arg.id]);
      }
      kinds.push(kind);
      depths.push(kind === 0 ? 0 : depth + 1);
    }
    return kinds[id];
  }

  isSteady(node: WordNode): boolean {
    return this.of(node) === 0;
  }

  /** The moving operators behind some nodes, in order, and the states and steady nodes that those read. */
  coneOf(roots: Iterable<WordNode>): { nodes: WordNode[]; inputs: WordNode[] } {
    const isInput = (node: WordNode): boolean => node.op === 'state' || this.isSteady(node);
    const cone = new Set(roots);
    for (const node of cone) if (!isInput(node)) for (const arg of node.args) cone.add(arg);
    const all = [...cone].sort((a, b) => a.id - b.id);
    return { nodes: all.filter((node) => !isInput(node)), inputs: all.filter(isInput) };
  }

  /** The longest chain of nodes that are not steady. */
  depthOf(node: WordNode): number {
    return this.isSteady(node) ? 0 : this.depths[node.id];
  }
}
