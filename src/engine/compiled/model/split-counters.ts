import { LOW } from '../../../base/bits.ts';
import {
  type Bus,
  type Cell,
  driversOf,
  type Net,
  type Netlist,
  type RegisterCell,
} from '../../../netlist/cells.ts';
import { clockOf } from '../../../netlist/dependence.ts';
import type { WordGraph, WordNode } from './graph.ts';
import type { WordSignals } from './signals.ts';

// Synthesis cuts a counter into several registers where its bits are reset in different ways, as a reset to 320 does.
// A leap can follow only a whole word, so the model joins them again.

/** How many nets are searched, back through multiplexers, for what one bit of a counter may take. */
const MOST_SEARCHED = 32;

/** Their places among a register's inputs. */
export const PINS = { d: 0, enable: 2, set: 3, reset: 4 };

/** The registers that hold one operand of an adder. They have one clock. */
export interface SplitCounter {
  readonly nets: Bus;
  /** By the index of the cell. */
  readonly pieces: ReadonlyMap<number, RegisterCell>;
}

function isSum({ kind }: Cell): boolean {
  return kind === 'add' || kind === 'subtract';
}

/** The nets that one bit may take, each with a bit that is 1 only while it does. */
type BitSources = Map<Net, WordNode>;

/** 1 only while each bit of a counter takes its own bit of `word`. */
function takesWord(word: Bus, sourcesByBit: readonly BitSources[], graph: WordGraph): WordNode {
  const conditions = new Set(sourcesByBit.map((sources, bit) => sources.get(word[bit]) ?? graph.zero));
  return [...conditions].reduce((all, condition) => graph.and(all, condition));
}

export class SplitCounters {
  private readonly byPiece = new Map<number, SplitCounter>();
  private readonly drivers: Int32Array;

  /** The cells that `mayHoldX` are left as they are. */
  constructor(
    private readonly netlist: Netlist,
    private readonly mayHoldX: ReadonlySet<number>,
  ) {
    const sums = netlist.cells.filter(isSum);
    this.drivers = sums.length > 0 ? driversOf(netlist) : new Int32Array();
    for (const { inputs } of sums) for (const operand of inputs.slice(0, 2)) this.join(operand);
  }

  /** The counter that a register is a piece of. */
  of(cell: number): SplitCounter | undefined {
    return this.byPiece.get(cell);
  }

  /** What the counter becomes at an edge. Where it counts, stands still or is loaded, that is one whole word. */
  nextOf(counter: SplitCounter, graph: WordGraph, signals: WordSignals): WordNode {
    const { nets } = counter;
    const wordOf = (bus: Bus): WordNode => signals.gather(bus).value;
    const [data, enables] = [pinOf(counter, 'd'), pinOf(counter, 'enable')];
    const [stored, taken] = [wordOf(nets), wordOf(data)];
    const hasOneEnable = enables.every((net) => net === enables[0]);
    // This is right in every case. The words that are chosen before it only show a leap what the counter does.
    let next = hasOneEnable
      ? graph.select(wordOf([enables[0]]), taken, stored)
      : graph.xor(stored, graph.and(graph.xor(stored, taken), wordOf(enables)));
    const isOneWord = hasOneEnable && data.every((net) => this.drivers[net] === this.drivers[data[0]]);
    if (isOneWord) return next;

    const sourcesByBit = nets.map((net, bit) => {
      const enable = wordOf([enables[bit]]);
      const sources = this.sourcesOf(data[bit], enable, graph, signals);
      return sources.set(net, graph.or(graph.not(enable), sources.get(net) ?? graph.zero));
    });
    for (const lowest of sourcesByBit[0].keys()) {
      const word = this.wordFrom(lowest).slice(0, nets.length);
      const condition = takesWord(word, sourcesByBit, graph);
      if (condition !== graph.zero) next = graph.select(condition, wordOf(word), next);
    }
    return next;
  }

  /** A net, and those above it in the word that its driver gives. */
  private wordFrom(net: Net): Bus {
    const index = this.drivers[net];
    const word = this.of(index)?.nets ?? this.netlist.cells[index]?.out ?? [net];
    return word.slice(word.indexOf(net));
  }

  /** Joins the whole registers with which an operand begins, if they are several. */
  private join(operand: Bus): void {
    const pieces = new Map<number, RegisterCell>();
    const nets = new Set<Net>();
    let first: RegisterCell | undefined;
    for (const net of operand) {
      const index = this.drivers[net];
      const cell = this.netlist.cells[index] as Cell | undefined;
      if (cell?.kind !== 'register' || nets.has(net) || this.byPiece.has(index) || this.mayHoldX.has(index))
        break;
      first ??= cell;
      if (clockOf(cell) !== clockOf(first) || cell.edge !== first.edge) break;
      pieces.set(index, cell);
      nets.add(net);
    }
    const isJoinable = ({ out, inputs }: RegisterCell): boolean =>
      out.every(
        (net, bit) => nets.has(net) && (inputs[PINS.set][bit] === LOW || inputs[PINS.reset][bit] === LOW),
      );
    if (pieces.size < 2 || ![...pieces.values()].every(isJoinable)) return;
    const counter = { nets: [...nets], pieces };
    for (const index of pieces.keys()) this.byPiece.set(index, counter);
  }

  /** The nets that multiplexers may pass on to `end`, each with a bit that is 1 only while they do and `given` is 1. */
  private sourcesOf(end: Net, given: WordNode, graph: WordGraph, signals: WordSignals): BitSources {
    const sources: BitSources = new Map();
    const paths: [Net, WordNode][] = [[end, given]];
    for (const [net, condition] of paths) {
      const cell = this.netlist.cells[this.drivers[net]] as Cell | undefined;
      if (cell?.kind !== 'mux' || paths.length + cell.inputs.length > MOST_SEARCHED) {
        sources.set(net, graph.or(sources.get(net) ?? graph.zero, condition));
        continue;
      }
      const [select, ...choices] = cell.inputs;
      choices.forEach((choice, number) => {
        const isChosen = graph.equal(signals.gather(select).value, graph.constant(BigInt(number)));
        paths.push([choice[cell.out.indexOf(net)], graph.and(condition, isChosen)]);
      });
    }
    return sources;
  }
}

/** For each bit of a counter, the net on one pin of its register. */
export function pinOf({ nets, pieces }: SplitCounter, name: keyof typeof PINS): Bus {
  const pin = PINS[name];
  const byOutput = new Map<Net, Net>();
  for (const { out, inputs } of pieces.values())
    out.forEach((net, bit) => byOutput.set(net, inputs[pin][bit] ?? inputs[pin][0]));
  return nets.map((net) => byOutput.get(net) as Net);
}
