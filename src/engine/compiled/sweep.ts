import type { Time } from '../../base/time.ts';
import type { Bus, Net } from '../../netlist/cells.ts';
import type { InputSweep } from '../engine.ts';
import type { Check } from './checks.ts';
import type { Core } from './core.ts';
import type { WordNode } from './model/graph.ts';
import type { Model } from './model/model.ts';

/** What a timed circuit asks of a sweep. */
export interface SweepTiming {
  readonly longestPath: Time;
  /** These inputs clock storage, so each must change alone. */
  readonly manualClocks: ReadonlySet<Net>;
}

interface SweptInput {
  readonly address: number;
  readonly mask: number;
  readonly clockBits: number;
  /** Where it has words for its X and Z bits. */
  readonly otherWords: readonly number[];
}

/** Bit `shift` of the heap's word `word` is bit `place` of a bus. */
interface HeapBit {
  readonly word: number;
  readonly shift: number;
  readonly place: number;
}

/** One of the three words of a bus: the bits that are always 1, and where the others are. */
interface Plane {
  readonly ones: number;
  readonly bits: readonly HeapBit[];
}

function gather(words: Uint32Array, { ones, bits }: Plane): number {
  let value = ones;
  for (let at = 0; at < bits.length; at++) {
    const { word, shift, place } = bits[at];
    value |= ((words[word] >>> shift) & 1) << place;
  }
  return value;
}

/** Writes and reads the heap directly. It gives up wherever the program asks for JavaScript. */
export class CompiledSweep implements InputSweep {
  readonly longestPath: Time;
  private readonly inputs: readonly SweptInput[];
  private readonly outputs: readonly { readonly value: Plane; readonly unknown: Plane }[];

  constructor(
    private readonly model: Model,
    private readonly core: Core<Check>,
    inputs: readonly Bus[],
    outputs: readonly Bus[],
    timing: SweepTiming | undefined,
    private readonly stepped: () => void,
  ) {
    const { signalOf } = model.signals;
    this.longestPath = timing?.longestPath ?? 0n;
    this.inputs = inputs.map((bus) => {
      const { value, floating, unknown } = signalOf[bus[0]];
      return {
        address: value.detail,
        mask: -1 >>> (32 - bus.length),
        clockBits: bus.reduce(
          (bits, net, bit) => bits | (Number(timing?.manualClocks.has(net) ?? 0) << bit),
          0,
        ),
        otherWords: [floating, unknown].flatMap(({ op, detail }) => (op === 'state' ? [detail] : [])),
      };
    });
    this.outputs = outputs.map((bus) => ({
      value: this.planeOf(bus, (net) => [signalOf[net].value]),
      unknown: this.planeOf(bus, (net) => [signalOf[net].floating, signalOf[net].unknown]),
    }));
  }

  step(places: readonly number[], values: Int32Array): boolean {
    const { core, inputs } = this;
    const { heap } = this.model;
    if (!this.mayChange(places, values)) return false;
    core.mark();
    for (let at = 0; at < places.length; at++) {
      const { address, mask } = inputs[places[at]];
      heap.set(address, values[at] & mask);
    }
    core.evaluateAll();
    core.finish();
    if (core.status !== 0) {
      core.undo();
      return false;
    }
    this.stepped();
    return true;
  }

  read(place: number): number {
    const { value, unknown } = this.outputs[place];
    const { words } = this.model.heap;
    this.core.probe.refresh();
    return gather(words, unknown) === 0 ? gather(words, value) : NaN;
  }

  takeBack(): void {
    this.core.undo();
  }

  /** The rule of `TimedRun.canForecast`, on words: no input holds an X or Z, and a clock changes alone. */
  private mayChange(places: readonly number[], values: Int32Array): boolean {
    const { heap } = this.model;
    let hasEdge = false;
    let hasChange = false;
    let hasSeveral = false;
    for (let at = 0; at < places.length; at++) {
      const { address, mask, clockBits, otherWords } = this.inputs[places[at]];
      for (let other = 0; other < otherWords.length; other++)
        if (heap.get(otherWords[other]) !== 0) return false;
      const changed = (heap.get(address) ^ values[at]) & mask;
      if (changed === 0) continue;
      hasEdge ||= (changed & clockBits) !== 0;
      hasSeveral ||= hasChange || (changed & (changed - 1)) !== 0;
      hasChange = true;
    }
    return !(hasEdge && hasSeveral);
  }

  private planeOf(bus: Bus, nodesOf: (net: Net) => readonly WordNode[]): Plane {
    let ones = 0;
    const bits: HeapBit[] = [];
    bus.forEach((net, place) => {
      const bit = this.model.signals.bitOf[net];
      for (const node of nodesOf(net)) {
        if (node.value !== undefined || bit >= node.width) ones |= this.core.bitOf(node, bit) << place;
        else bits.push({ word: (this.core.addressOf(node) >>> 2) + (bit >>> 5), shift: bit & 31, place });
      }
    });
    return { ones, bits };
  }
}
