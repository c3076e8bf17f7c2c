import type { WordNode } from './model/graph.ts';

export const ACTIVITY_SAMPLES = 256;
const WORDS = ACTIVITY_SAMPLES / 32;

/** What is known of a node. Most are `STILL`, and cost nothing to ask about. */
const [STILL, CHANGES, UNSAMPLED] = [0, 1, 2];

function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** In which of some sampled clock cycles each node changed. It affects only speed, never results. */
export class Activity {
  samples = 0;
  private changes: Int32Array;
  private kinds: Uint8Array;
  private readonly union = new Int32Array(WORDS);
  private isUnionEmpty = true;

  constructor(private readonly nodeCount: number) {
    this.changes = new Int32Array(nodeCount * WORDS);
    this.kinds = new Uint8Array(nodeCount);
  }

  /** Takes the value of every node, two words each, before and after one cycle. */
  record(before: Uint32Array, after: Uint32Array): void {
    const { changes, kinds, nodeCount } = this;
    const [word, bit] = [this.samples >>> 5, 1 << (this.samples & 31)];
    for (let id = 0, at = 0; id < nodeCount; id++, at += 2) {
      if (before[at] === after[at] && before[at + 1] === after[at + 1]) continue;
      changes[id * WORDS + word] |= bit;
      kinds[id] = CHANGES;
    }
    kinds.fill(UNSAMPLED, nodeCount);
    this.samples++;
  }

  /** The share of cycles in which any of these changed. */
  changeRate(nodes: readonly WordNode[]): number {
    for (let at = 0; at < nodes.length; at++) this.include(nodes[at]);
    return this.takeRate();
  }

  /** The share of cycles in which any of these had to be worked out. */
  wakeRate(nodes: readonly WordNode[]): number {
    for (let at = 0; at < nodes.length; at++) {
      const { args } = nodes[at];
      this.include(nodes[at]);
      for (let arg = 0; arg < args.length; arg++) this.include(args[arg]);
    }
    return this.takeRate();
  }

  private include(node: WordNode): void {
    if (this.kindOf(node) === STILL) return;
    const { union, changes } = this;
    for (let word = 0, first = node.id * WORDS; word < WORDS; word++) union[word] |= changes[first + word];
    this.isUnionEmpty = false;
  }

  private kindOf(node: WordNode): number {
    if (node.id >= this.kinds.length || this.kinds[node.id] === UNSAMPLED) this.derive(node);
    return this.kinds[node.id];
  }

  /** A node that was made after the sampling began is taken to change with its arguments. */
  private derive({ id, args }: WordNode): void {
    if (id >= this.kinds.length) {
      const length = Math.ceil(1.25 * (id + 1));
      const [changes, kinds] = [new Int32Array(length * WORDS), new Uint8Array(length).fill(UNSAMPLED)];
      changes.set(this.changes);
      kinds.set(this.kinds);
      [this.changes, this.kinds] = [changes, kinds];
    }
    this.kinds[id] = STILL;
    for (const arg of args) {
      if (this.kindOf(arg) === STILL) continue;
      this.kinds[id] = CHANGES;
      for (let word = 0; word < WORDS; word++)
        this.changes[id * WORDS + word] |= this.changes[arg.id * WORDS + word];
    }
  }

  /** Empties the union. */
  private takeRate(): number {
    if (this.isUnionEmpty) return 0;
    const { union } = this;
    let count = 0;
    for (let word = 0; word < WORDS; word++) {
      count += countOnes(union[word]);
      union[word] = 0;
    }
    this.isUnionEmpty = true;
    return count / this.samples;
  }
}
