import { levelAt, widthFor } from '../../../base/bits.ts';
import type { Cell, GateCell, ResolveCell } from '../../../netlist/cells.ts';
import { bytesFor, type WasmHeap } from '../heap.ts';
import type { WordGraph, WordNode } from './graph.ts';
import type { WordSignal, WordSignals } from './signals.ts';
import { UnknownBits } from './unknowns.ts';

/** A multiplexer of more constants than this becomes a table. */
const MOST_CHOSEN_CONSTANTS = 4;

/** A signal, and the bits that one driver makes 0 and another 1. */
type Resolved = WordSignal & { readonly contention: WordNode };

/** Turns each kind of cell that holds no state into nodes. */
export class LogicLowering {
  /** For each `resolve` cell, whether its drivers are in contention. */
  readonly contentions: { readonly cell: Cell; readonly contends: WordNode }[] = [];
  private readonly unknowns: UnknownBits;

  /** `unknownTables` has the address of the X bits of each memory that can hold any. */
  constructor(
    private readonly graph: WordGraph,
    private readonly signals: WordSignals,
    private readonly heap: WasmHeap,
    private readonly memoryAddresses: readonly number[],
    private readonly unknownTables: ReadonlyMap<number, number>,
    private readonly isTimed: boolean,
  ) {
    this.unknowns = new UnknownBits(graph, signals);
  }

  lower(cell: Cell): void {
    const { signals } = this;
    const plain = this.plainGate(cell);
    if (plain) signals.define(cell.out, signals.known(plain));
    else if (cell.kind === 'constant') {
      cell.out.forEach((net, bit) => signals.define([net], signals.signalOf[levelAt(cell.bits, bit)]));
    } else {
      signals.define(
        cell.out,
        this.signalOf(
          cell,
          cell.inputs.map((bus) => signals.gather(bus)),
        ),
      );
      this.noteContention(cell);
    }
  }

  noteContention(cell: Cell): void {
    if (cell.kind !== 'resolve') return;
    const { graph, signals } = this;
    const [inputs, width] = [cell.inputs.map((bus) => signals.gather(bus)), cell.out.length];
    let { contention } = this.resolve(cell, inputs, width);
    if (contention === graph.zero) return;
    // With delays, two drivers that are both on may contend on their way to the same value.
    let anyOn = graph.zero;
    for (const driver of this.isTimed ? inputs.slice(0, cell.strong) : []) {
      const isOn = graph.not(signals.exact(driver).floating, width);
      contention = graph.or(contention, graph.and(anyOn, isOn));
      anyOn = graph.or(anyOn, isOn);
    }
    this.contentions.push({ cell, contends: graph.any(contention) });
  }

  signalOf(cell: Cell, inputs: readonly WordSignal[]): WordSignal {
    const { graph } = this;
    const width = cell.out.length;
    switch (cell.kind) {
      case 'delay':
        return inputs[0];
      case 'and':
      case 'or':
      case 'xor':
        return this.gate(cell, inputs, width);
      case 'mux':
        return this.mux(inputs);
      case 'tristate':
        return this.tristate(inputs, width);
      case 'resolve':
        return this.resolve(cell, inputs, width);
      default: {
        const values = inputs.map(({ value }) => value);
        const unknown = this.unknownOf(cell, inputs, width);
        return { value: this.word(cell, values, width), floating: graph.zero, unknown };
      }
    }
  }

  /** A gate on single bits that are always 0 or 1. Large circuits are made of little else, so it has a short way. */
  private plainGate(cell: Cell): WordNode | undefined {
    if ((cell.kind !== 'and' && cell.kind !== 'or' && cell.kind !== 'xor') || cell.out.length > 1)
      return undefined;
    const { graph } = this;
    let value: WordNode | undefined;
    for (let at = 0; at < cell.inputs.length; at++) {
      const bit = this.signals.plainBit(cell.inputs[at][0]);
      if (!bit) return undefined;
      value = value ? graph[cell.kind](value, bit) : bit;
    }
    return value && cell.invert ? graph.not(value) : value;
  }

  private unknownOf(cell: Cell, inputs: readonly WordSignal[], width: number): WordNode {
    const { graph, unknowns } = this;
    const anyX = this.signals.anyX(...inputs);
    const table = cell.kind === 'read' ? this.unknownTables.get(cell.memory) : undefined;
    if (table !== undefined)
      return graph.select(anyX, graph.ones(width), graph.read(table, width, inputs[0].value));
    if (anyX === graph.zero) return anyX;
    switch (cell.kind) {
      case 'add':
      case 'subtract':
        return unknowns.sum(cell.kind, inputs, width);
      case 'equal':
      case 'less':
        return unknowns[cell.kind](inputs);
      case 'shiftLeft':
      case 'shiftRight':
        return unknowns.shift(cell.kind, inputs, width);
      default:
        return graph.repeat(anyX, width);
    }
  }

  private word(cell: Cell, [a, b, c]: readonly WordNode[], width: number): WordNode {
    const { graph } = this;
    switch (cell.kind) {
      case 'add':
      case 'subtract':
        return graph.arithmetic(cell.kind, graph.arithmetic(cell.kind, a, b, width), c, width);
      case 'multiply':
        return graph.arithmetic(cell.kind, a, b, width);
      case 'divide':
      case 'remainder': {
        const byZero = graph.equal(b, graph.zero);
        const result = graph.arithmetic(cell.kind, a, graph.or(b, byZero), width);
        return graph.select(byZero, cell.kind === 'divide' ? graph.ones(width) : a, result);
      }
      case 'equal':
      case 'less':
        return graph[cell.kind](a, b);
      case 'shiftLeft':
      case 'shiftRight': {
        const fill = graph.repeat(c, width);
        return graph.xor(graph.shift(cell.kind, graph.xor(a, fill), b, width), fill);
      }
      case 'read':
        return graph.read(this.memoryAddresses[cell.memory], width, a);
      default:
        throw new RangeError(`A ${cell.kind} cell is not logic`);
    }
  }

  private gate(
    { kind, invert, lenient }: GateCell,
    inputs: readonly WordSignal[],
    width: number,
  ): WordSignal {
    const { graph, signals } = this;
    if (lenient) return signals.known(signals.highBits(inputs[0]));
    let value = inputs[0].value;
    let unknown = signals.xBits(inputs[0]);
    for (let index = 1; index < inputs.length; index++) {
      value = graph[kind](value, inputs[index].value);
      unknown = graph.or(unknown, signals.xBits(inputs[index]));
    }
    for (let index = 0; index < inputs.length && unknown !== graph.zero && kind !== 'xor'; index++) {
      const input = inputs[index];
      const undecided = kind === 'and' ? input.value : graph.not(input.value, width);
      unknown = graph.and(unknown, graph.or(undecided, signals.xBits(input)));
    }
    return { value: invert ? graph.not(value, width) : value, floating: graph.zero, unknown };
  }

  private mux([select, ...choices]: readonly WordSignal[]): WordSignal {
    const { graph, signals } = this;
    const chosen = (plane: (choice: WordSignal) => WordNode): WordNode =>
      this.choose(select.value, choices.map(plane));
    const selectIsX = signals.anyX(select);
    const unknown = graph.select(
      selectIsX,
      selectIsX === graph.zero ? selectIsX : this.unknowns.mux(select, choices),
      chosen((choice) => signals.xBits(choice)),
    );
    return { value: chosen((choice) => choice.value), floating: graph.zero, unknown };
  }

  private choose(index: WordNode, choices: readonly WordNode[]): WordNode {
    const { graph } = this;
    if (choices.every((choice) => choice === graph.zero)) return graph.zero;
    const bits = Math.min(index.width, widthFor(choices.length));
    const low = graph.slice(index, 0, bits);
    const among = (first: number, bit: number): WordNode => {
      if (bit < 0) return choices[first] ?? graph.zero;
      return graph.select(
        graph.slice(index, bit, 1),
        among(first + 2 ** bit, bit - 1),
        among(first, bit - 1),
      );
    };
    const isTable =
      choices.length > MOST_CHOSEN_CONSTANTS && choices.every(({ value }) => value !== undefined);
    const choice = isTable ? this.lookUp(low, choices) : among(0, bits - 1);
    return graph.select(graph.any(graph.slice(index, bits, index.width)), graph.zero, choice);
  }

  private lookUp(index: WordNode, constants: readonly WordNode[]): WordNode {
    const { graph, heap } = this;
    const width = constants.reduce((widest, constant) => Math.max(widest, constant.width), 1);
    const reachable = constants.slice(0, 2 ** index.width);
    const table = heap.allocate(2 ** index.width * bytesFor(width));
    reachable.forEach(({ value = 0n }, at) => heap.setWide(table + at * bytesFor(width), width, value));
    return graph.read(table, width, index);
  }

  private tristate([data, enable]: readonly WordSignal[], width: number): WordSignal {
    const { graph, signals } = this;
    const whileOn = (node: WordNode): WordNode => graph.select(enable.value, node, graph.zero);
    return {
      value: whileOn(data.value),
      floating: graph.repeat(graph.not(enable.value), width),
      unknown: graph.or(whileOn(signals.xBits(data)), graph.repeat(signals.xBits(enable), width)),
    };
  }

  private resolve({ strong }: ResolveCell, inputs: readonly WordSignal[], width: number): Resolved {
    const { graph } = this;
    const drivers = this.combine(inputs.slice(0, strong), width);
    const pulls = this.combine(inputs.slice(strong), width);
    const pulled = (node: WordNode): WordNode => graph.and(drivers.floating, node);
    return {
      contention: graph.or(drivers.contention, pulled(pulls.contention)),
      value: graph.or(drivers.value, pulled(pulls.value)),
      floating: pulled(pulls.floating),
      unknown: graph.or(drivers.unknown, pulled(pulls.unknown)),
    };
  }

  /** Resolves the drivers of one strength. */
  private combine(drivers: readonly WordSignal[], width: number): Resolved {
    const { graph, signals } = this;
    let [high, low, unknown, floating] = [graph.zero, graph.zero, graph.zero, graph.ones(width)];
    for (const driver of drivers) {
      const exact = signals.exact(driver);
      high = graph.or(high, exact.value);
      low = graph.or(low, graph.not(graph.or(driver.value, signals.xBits(driver)), width));
      unknown = graph.or(unknown, driver.unknown);
      floating = graph.and(floating, exact.floating);
    }
    const contention = drivers.length > 1 ? graph.and(high, low) : graph.zero;
    return { value: high, floating, unknown: graph.or(unknown, contention), contention };
  }
}
