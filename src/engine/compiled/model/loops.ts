import { FLOATING } from '../../../base/bits.ts';
import { type Cell, type Net, partPath } from '../../../netlist/cells.ts';
import { isInstant } from '../../event/loop-solver.ts';
import { isTwoWayBus } from '../../event/loop.ts';
import { Bailout } from '../bailout.ts';
import type { WordGraph, WordNode } from './graph.ts';
import type { LogicLowering } from './logic.ts';
import type { GateLoop, StoredBus, StoredWord } from './model.ts';
import { type LoopOfGates, narrowed } from './order.ts';
import { PLANES, type WordSignal, type WordSignals } from './signals.ts';

/** How many cells the paths through one two-way bus may pass: in all, and on one path. */
const MOST_BUS_CELLS = { all: 100_000, inRow: 100 };

/** Turns loops of gates into state and the steps that settle it, and two-way buses into plain logic. */
export class LoopLowering {
  readonly loops: GateLoop[] = [];
  readonly stored: StoredBus[] = [];
  /** Whether a two-way bus is switched on in a ring, and so holds what it had before. */
  busInRing: WordNode;

  constructor(
    private readonly graph: WordGraph,
    private readonly signals: WordSignals,
    private readonly logic: LogicLowering,
    private readonly newState: (width: number) => WordNode,
  ) {
    this.busInRing = graph.zero;
  }

  /** For a timed circuit, whose loops change only on the event engine. */
  freeze({ steps, out }: LoopOfGates): void {
    steps.forEach(({ index }, member) => this.store(index, out[member], this.newSignal(true, true)));
  }

  lower(loop: LoopOfGates): void {
    const cells = loop.steps.map(narrowed);
    if (isTwoWayBus(loop.steps, loop.inputs[0])) this.twoWayBus(loop, cells);
    else this.storage(loop, cells);
    for (const cell of cells) this.logic.noteContention(cell);
  }

  private storage({ steps, inputs: [inputNets], out }: LoopOfGates, cells: readonly Cell[]): void {
    const { graph, signals } = this;
    const outside = inputNets.map((net) => signals.exact(signals.gather([net])));
    const floats = cells.map(({ kind }) => kind === 'tristate' || kind === 'resolve');
    const mayBeX = floats.includes(true) || outside.some((signal) => signals.xBits(signal) !== graph.zero);
    const [working, published] = [0, 1].map(() => floats.map((mayFloat) => this.newSignal(mayBeX, mayFloat)));
    const copies = outside.map((signal) => {
      const [value, floating, unknown] = PLANES.map((plane) =>
        signal[plane].value === undefined ? this.newState(1) : signal[plane],
      );
      return { value, floating, unknown };
    });
    const assignments = (to: WordSignal, from: WordSignal): StoredWord[] =>
      PLANES.filter((plane) => to[plane].op === 'state').map((plane) => ({
        state: to[plane],
        next: graph.kept(from[plane]),
      }));
    const stepOf = (instant: boolean): StoredWord[] =>
      cells.flatMap((cell, member) => {
        if (isInstant(steps[member]) !== instant) return [];
        const word = this.logic.signalOf(
          cell,
          cell.inputs.map((bus) => signals.gather(bus)),
        );
        const [value, floating, unknown] = PLANES.map((plane) =>
          graph.slice(word[plane], cell.out.indexOf(out[member]), 1),
        );
        return assignments(working[member], signals.exact({ value, floating, unknown }));
      });
    const [instant, gates] = signals.withNets([...inputNets, ...out], [...copies, ...working], () =>
      [true, false].map(stepOf),
    );
    steps.forEach(({ index }, member) => this.store(index, out[member], published[member]));
    this.loops.push({
      steps,
      instant,
      gates,
      inputs: copies.flatMap((copy, place) => assignments(copy, outside[place])),
      members: out.map((net, member) => ({ net, working: working[member], published: published[member] })),
      outside: inputNets.map((net, place) => ({ net, signal: copies[place] })),
      raced: this.newState(1),
    });
  }

  /** Each net is worked out back along every path that leads to it. A path that comes to a net twice must be switched off. */
  private twoWayBus({ out }: LoopOfGates, cells: readonly Cell[]): void {
    const { graph, signals } = this;
    const cellOf = new Map(out.map((net, member) => [net, cells[member]]));
    const path = new Set<Net>();
    let passed = 0;
    const trace = (net: Net): { signal: WordSignal; inRing: WordNode } => {
      const cell = cellOf.get(net);
      if (!cell) return { signal: signals.gather([net]), inRing: graph.zero };
      if (path.has(net)) return { signal: signals.signalOf[FLOATING], inRing: graph.one };
      if (++passed > MOST_BUS_CELLS.all || path.size > MOST_BUS_CELLS.inRow)
        throw new Bailout(
          `Its two-way buses are joined to each other in too many ways. Use one-way buffers or a multiplexer at ${partPath(cell.origin)}.`,
        );
      path.add(net);
      const traced = cell.inputs.map(([input]) => trace(input));
      path.delete(net);
      const inputs = traced.map(({ signal }) => signal);
      const passes =
        cell.kind === 'tristate' ? graph.or(inputs[1].value, signals.xBits(inputs[1])) : graph.one;
      const inRing = traced.reduce((any, each) => graph.or(any, each.inRing), graph.zero);
      return { signal: this.logic.signalOf(cell, inputs), inRing: graph.and(passes, inRing) };
    };
    for (const net of out) {
      const { signal, inRing } = trace(net);
      signals.define([net], signal);
      this.busInRing = graph.or(this.busInRing, inRing);
    }
  }

  private newSignal(mayBeX: boolean, mayFloat: boolean): WordSignal {
    const plane = (isNeeded: boolean): WordNode => (isNeeded ? this.newState(1) : this.graph.zero);
    return { value: plane(true), floating: plane(mayFloat), unknown: plane(mayBeX) };
  }

  private store(cell: number, net: Net, signal: WordSignal): void {
    this.signals.define([net], signal);
    this.stored.push({ cell, nets: [net], signal });
  }
}
