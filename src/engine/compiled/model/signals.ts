import { FLOATING, MAX_WIDTH, UNKNOWN } from '../../../base/bits.ts';
import { type Bus, CONSTANT_NETS, type Net } from '../../../netlist/cells.ts';
import { type WordGraph, type WordNode, ONES } from './graph.ts';

/** A word of four-state bits. In most circuits the two masks are the constant 0, and fold away. */
export interface WordSignal {
  /** 0 where the bit floats. */
  readonly value: WordNode;
  readonly floating: WordNode;
  /** The bits that are X, for which the other two mean nothing. */
  readonly unknown: WordNode;
}

/** In a cell's output: a bit that drives no net. */
export const NO_NET = -1;

export const PLANES = ['value', 'floating', 'unknown'] as const;

/** Which bit of which signal each net is, and how single nets are gathered into words. */
export class WordSignals {
  readonly signalOf: WordSignal[];
  readonly bitOf: Uint8Array;

  constructor(
    private readonly graph: WordGraph,
    netCount: number,
  ) {
    const { zero, one } = graph;
    const constants: WordSignal[] = [this.known(zero), this.known(one)];
    constants[UNKNOWN] = { value: zero, floating: zero, unknown: one };
    constants[FLOATING] = { value: zero, floating: one, unknown: zero };
    this.signalOf = new Array<WordSignal>(netCount).fill(constants[FLOATING]);
    this.signalOf.splice(0, CONSTANT_NETS, ...constants);
    this.bitOf = new Uint8Array(netCount);
  }

  known(value: WordNode): WordSignal {
    return { value, floating: this.graph.zero, unknown: this.graph.zero };
  }

  /** The bits that a gate reads as X. */
  xBits({ floating, unknown }: WordSignal): WordNode {
    return floating === this.graph.zero ? unknown : this.graph.or(floating, unknown);
  }

  /** Whether a gate reads any bit of these as X. */
  anyX(...signals: WordSignal[]): WordNode {
    const { graph } = this;
    return graph.any(signals.reduce((all, signal) => graph.or(all, this.xBits(signal)), graph.zero));
  }

  /** The bits that are 1. */
  highBits({ value, unknown }: WordSignal): WordNode {
    const { graph } = this;
    return unknown === graph.zero
      ? value
      : graph.and(value, graph.not(unknown, Math.max(value.width, unknown.width)));
  }

  /** The same bits, with 0 in the other two words where they are X, so that equal levels are equal words. */
  exact(signal: WordSignal): WordSignal {
    const { unknown } = signal;
    return {
      value: this.highBits(signal),
      floating: this.highBits({ ...signal, value: signal.floating }),
      unknown,
    };
  }

  /** Does some work while each of the nets is the one-bit signal given for it. */
  withNets<Result>(nets: Bus, signals: readonly WordSignal[], work: () => Result): Result {
    const before = nets.map((net) => [net, this.signalOf[net], this.bitOf[net]] as const);
    nets.forEach((net, place) => this.define([net], signals[place]));
    const result = work();
    for (const [net, signal, bit] of before) [this.signalOf[net], this.bitOf[net]] = [signal, bit];
    return result;
  }

  define(bus: Bus, signal: WordSignal): void {
    for (let bit = 0; bit < bus.length; bit++) {
      if (bus[bit] === NO_NET) continue;
      this.signalOf[bus[bit]] = signal;
      this.bitOf[bus[bit]] = bit;
    }
  }

  /** The node of a net that is a whole signal, and never X or Z. */
  plainBit(net: Net): WordNode | undefined {
    const { value, floating, unknown } = this.signalOf[net];
    const { zero } = this.graph;
    return value.width === 1 && this.bitOf[net] === 0 && floating === zero && unknown === zero
      ? value
      : undefined;
  }

  gather(bus: Bus): WordSignal {
    const first = this.signalOf[bus[0]];
    let same = 0;
    while (same < bus.length && this.signalOf[bus[same]] === first && this.bitOf[bus[same]] === same) same++;
    if (same === bus.length && same >= Math.max(first.value.width, first.floating.width, first.unknown.width))
      return first;
    const [value, floating, unknown] = PLANES.map((plane) => this.gatherPlane(bus, plane));
    return { value, floating, unknown };
  }

  /** Takes in one piece each run of one repeated bit, and all bits of a word that move by the same distance. */
  private gatherPlane(bus: Bus, plane: keyof WordSignal): WordNode {
    const { graph, signalOf, bitOf } = this;
    const pieces: WordNode[] = [];
    const fields = new Map<number, { node: WordNode; distance: number; mask: bigint }>();
    for (let start = 0, length = 1; start < bus.length; start += length) {
      const [node, low] = [signalOf[bus[start]][plane], bitOf[bus[start]]];
      const lengthWith = (stride: number): number => {
        let end = start + 1;
        for (; end < bus.length; end++) {
          if (signalOf[bus[end]][plane] !== node || bitOf[bus[end]] !== low + stride * (end - start)) break;
        }
        return end - start;
      };
      const repeats = lengthWith(0);
      length = Math.max(repeats, lengthWith(1));
      if (node === graph.zero) continue;
      if (repeats > 1) {
        pieces.push(
          graph.select(graph.slice(node, low, 1), graph.place(graph.ones(repeats), start), graph.zero),
        );
        continue;
      }
      const [distance, key] = [start - low, 2 * MAX_WIDTH * node.id + start - low];
      fields.set(key, {
        node,
        distance,
        mask: (fields.get(key)?.mask ?? 0n) | (ONES[length] << BigInt(start)),
      });
    }
    for (const { node, distance, mask } of fields.values()) pieces.push(graph.field(node, distance, mask));
    const joined = (isConstant: boolean): WordNode =>
      pieces.reduce(
        (word, piece) => ((piece.value !== undefined) === isConstant ? graph.or(word, piece) : word),
        graph.zero,
      );
    return graph.or(joined(false), joined(true));
  }
}
