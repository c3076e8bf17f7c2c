import { FLOATING, UNKNOWN } from '../../../base/bits.ts';
import { type Bus, CONSTANT_NETS } from '../../../netlist/cells.ts';
import type { Graph, Node } from './graph.ts';

/** A word of four-state bits. In most circuits the two masks are the constant 0, and fold away. */
export interface Signal {
  /** 0 where the bit floats. */
  readonly value: Node;
  readonly floating: Node;
  /** The bits that may be X, for which the other two mean nothing. Only the event engine can tell. */
  readonly unknown: Node;
}

export const PLANES = ['value', 'floating', 'unknown'] as const;

/** Which bit of which signal each net is, and the way back from single nets to words. */
export class Signals {
  readonly signalOf: Signal[];
  readonly bitOf: Uint8Array;

  constructor(
    private readonly graph: Graph,
    netCount: number,
  ) {
    const { zero, one } = graph;
    const constants: Signal[] = [this.known(zero), this.known(one)];
    constants[UNKNOWN] = { value: zero, floating: zero, unknown: one };
    constants[FLOATING] = { value: zero, floating: one, unknown: zero };
    this.signalOf = new Array<Signal>(netCount).fill(constants[FLOATING]);
    this.signalOf.splice(0, CONSTANT_NETS, ...constants);
    this.bitOf = new Uint8Array(netCount);
  }

  known(value: Node): Signal {
    return { value, floating: this.graph.zero, unknown: this.graph.zero };
  }

  /** The bits that a gate may read as X. */
  doubt({ floating, unknown }: Signal): Node {
    return this.graph.or(floating, unknown);
  }

  /** Whether any bit of these is in doubt. */
  anyDoubt(...signals: Signal[]): Node {
    const { graph } = this;
    return graph.any(signals.reduce((all, signal) => graph.or(all, this.doubt(signal)), graph.zero));
  }

  define(bus: Bus, signal: Signal): void {
    for (let bit = 0; bit < bus.length; bit++) {
      this.signalOf[bus[bit]] = signal;
      this.bitOf[bus[bit]] = bit;
    }
  }

  gather(bus: Bus): Signal {
    const first = this.signalOf[bus[0]];
    const isWhole =
      bus.length >= Math.max(first.value.width, first.floating.width, first.unknown.width) &&
      bus.every((net, bit) => this.signalOf[net] === first && this.bitOf[net] === bit);
    if (isWhole) return first;
    const [value, floating, unknown] = PLANES.map((plane) => this.gatherPlane(bus, plane));
    return { value, floating, unknown };
  }

  /** Takes each run of neighbouring bits, and each run of one repeated bit, in one piece. */
  private gatherPlane(bus: Bus, plane: keyof Signal): Node {
    const { graph, signalOf, bitOf } = this;
    let [word, fixed] = [graph.zero, graph.zero];
    for (let start = 0; start < bus.length;) {
      const [node, low] = [signalOf[bus[start]][plane], bitOf[bus[start]]];
      const lengthWith = (stride: number): number => {
        let end = start + 1;
        for (; end < bus.length; end++) {
          if (signalOf[bus[end]][plane] !== node || bitOf[bus[end]] !== low + stride * (end - start)) break;
        }
        return end - start;
      };
      const [run, repeats] = [lengthWith(1), lengthWith(0)];
      const bits = graph.slice(node, low, run);
      const piece = graph.place(repeats > 1 ? graph.repeat(bits, repeats) : bits, start);
      if (piece.value === undefined) word = graph.or(word, piece);
      else fixed = graph.or(fixed, piece);
      start += Math.max(run, repeats);
    }
    return graph.or(word, fixed);
  }
}
