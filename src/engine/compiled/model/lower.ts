import { groupBy, remembered } from '../../../base/lists.ts';
import { type ClockCell, driversOf, type Netlist, type WriteCell } from '../../../netlist/cells.ts';
import { isRegisterOrLatch } from '../../../netlist/dependence.ts';
import { timingKey } from '../../clocks.ts';
import { bytesFor, WasmHeap } from '../heap.ts';
import { MemoryTable } from '../memory-table.ts';
import { RaceSolver } from '../race-solver.ts';
import { WordGraph, type WordNode } from './graph.ts';
import { LogicLowering } from './logic.ts';
import { LoopLowering } from './loops.ts';
import type { XStorage, Model, StoredBus } from './model.ts';
import { type CellOrLoop, isAlwaysLow } from './order.ts';
import { type WordSignal, WordSignals } from './signals.ts';
import { type SplitCounter, SplitCounters } from './split-counters.ts';
import { StorageLowering } from './storage.ts';

/** `logicOrder` lists the cells that hold no state, each after those that drive it. */
export function lowerNetlist(netlist: Netlist, logicOrder: readonly CellOrLoop[], xStorage: XStorage): Model {
  const { cells, memories, netCount, timed } = netlist;
  const [heap, graph] = [new WasmHeap(), new WordGraph(cells.length)];
  const signals = new WordSignals(graph, netCount);
  const newState = (width: number): WordNode => graph.state(heap.allocate(bytesFor(width)), width);
  const tables = memories.map((memory) => new MemoryTable(heap, memory));
  const unknownTables = new Map<number, number>();
  for (const index of xStorage.memories) {
    unknownTables.set(index, tables.length);
    tables.push(new MemoryTable(heap, memories[index]));
  }

  const stateStart = heap.top;
  const states = new Map<number, WordNode>();
  const stored: StoredBus[] = [];
  const counters = new SplitCounters(netlist, xStorage.cells);
  const joined = new Map<SplitCounter, WordSignal>();
  const clocksByTiming = new Map<string, { cell: number; state: WordNode }>();
  const clockState = (clock: ClockCell, cell: number): WordNode =>
    remembered(clocksByTiming, timingKey(clock), () => ({ cell, state: newState(1) })).state;
  cells.forEach((cell, index) => {
    if (cell.kind !== 'input' && cell.kind !== 'clock' && !isRegisterOrLatch(cell)) return;
    if (isAlwaysLow(cell)) {
      signals.define(cell.out, signals.known(graph.zero));
      return void stored.push({ cell: index, nets: cell.out, signal: signals.known(graph.zero) });
    }
    const counter = counters.of(index);
    if (counter) {
      const signal = remembered(joined, counter, () => signals.known(newState(counter.nets.length)));
      signals.define(counter.nets, signal);
      states.set(index, signal.value);
      return void stored.push({ cell: index, nets: cell.out, signal });
    }
    const state = cell.kind === 'clock' ? clockState(cell, index) : newState(cell.out.length);
    states.set(index, state);
    const plane = (isNeeded: boolean): WordNode =>
      isNeeded && xStorage.cells.has(index) ? newState(cell.out.length) : graph.zero;
    const signal = {
      value: state,
      floating: plane(cell.kind === 'input'),
      unknown: plane(cell.kind !== 'clock'),
    };
    signals.define(cell.out, signal);
    if (cell.kind !== 'clock') stored.push({ cell: index, nets: cell.out, signal });
  });
  const clocks = [...clocksByTiming.values()];

  const logic = new LogicLowering(
    graph,
    signals,
    heap,
    tables.map(({ address }) => address),
    new Map([...unknownTables].map(([memory, table]) => [memory, tables[table].address])),
    timed,
  );
  const loops = new LoopLowering(graph, signals, logic, newState);
  logicOrder.forEach((entry) => {
    if (entry.kind !== 'loop') logic.lower(entry);
    else if (timed) loops.freeze(entry);
    else loops.lower(entry);
  });

  const storage = new StorageLowering(graph, signals, newState, new Set(clocks.map(({ state }) => state)));
  const ports: [number, WriteCell][] = [];
  cells.forEach((cell, index) => {
    if (counters.of(index)) return;
    if (cell.kind === 'register') storage.register(cell, index, signals.signalOf[cell.out[0]]);
    else if (cell.kind === 'latch' && !isAlwaysLow(cell))
      storage.latch(cell, index, signals.signalOf[cell.out[0]]);
    else if (cell.kind === 'sample') storage.sample(cell, index);
    else if (cell.kind === 'write') ports.push([index, cell]);
  });
  for (const counter of joined.keys())
    storage.joinedRegister(counter, counters.nextOf(counter, graph, signals));
  for (const [memory, group] of groupBy(ports, ([, cell]) => cell.memory))
    storage.writes(group, unknownTables.get(memory));
  for (const domain of storage.domains.values()) domain.mayStoreX = graph.kept(domain.mayStoreX);

  const { asyncPins, latches, orderedWrites, conflicts } = storage;
  const mayStoreX = graph.kept(storage.mayStoreX);
  const mutes = new Map<number, WordNode>();
  const drivers = logic.contentions.length > 0 ? driversOf(netlist) : [];
  const contention = logic.contentions.reduce((any, { cell, contends }) => {
    const muted = remembered(mutes, drivers[cell.out[0]], () => newState(1));
    return graph.or(any, graph.and(contends, graph.not(muted)));
  }, graph.zero);
  return {
    heap,
    graph,
    signals,
    states,
    memories: tables,
    unknownTables,
    clocks,
    mayStoreX,
    mutes,
    asyncPins,
    latches,
    orderedWrites,
    conflicts,
    loops: loops.loops,
    isTimed: timed,
    stored: [...stored, ...loops.stored],
    races: new RaceSolver(netlist, heap),
    contention: graph.kept(contention),
    busInRing: graph.kept(loops.busInRing),
    stateRange: [stateStart, heap.top],
    domains: [...storage.domains.values()],
  };
}
