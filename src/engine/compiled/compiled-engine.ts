import type { Bits } from '../../base/bits.ts';
import type { Time } from '../../base/time.ts';
import { type Bus, type ClockCell, type Net, type Netlist, partPath } from '../../netlist/cells.ts';
import { shortestPeriod } from '../clocks.ts';
import type { EngineListener, EngineState, InputSweep } from '../engine.ts';
import { type Check, FaultChecks } from './checks.ts';
import { Clocks, type ClockBatch } from './clocks.ts';
import { Core } from './core.ts';
import type { ReplayFilter } from './replay-filter.ts';
import { NEEDS_ROUND, STORED_X, MOST_EDGES, PAUSE, TOO_MANY_ROUNDS, STOP } from './generate/control.ts';
import { lowerNetlist } from './model/lower.ts';
import type { XStorage, Model } from './model/model.ts';
import type { CellOrLoop } from './model/order.ts';
import { Bailout, OSCILLATES, STORES_X } from './bailout.ts';
import { HeapState } from './state.ts';
import { BOARD_PERIOD, Strider } from './stride/strider.ts';
import { CompiledSweep, type SweepTiming } from './sweep.ts';
import { Taps } from './taps.ts';
import { SAMPLE_GAP, Tuner } from './tuner.ts';
import type { WasmModule } from './wasm/module.ts';

const EDGES_A_CYCLE = 2;

export type StateChange =
  | { readonly cell: number; readonly bits: Bits }
  | { readonly memory: number; readonly address: number; readonly value: bigint };

/** Runs a netlist as WebAssembly, without its delays. Its methods mean what `Engine`'s do. */
export class CompiledEngine {
  readonly stored: HeapState;

  private readonly model: Model;
  private readonly core: Core<Check>;
  private readonly clocks: Clocks;
  private readonly taps: Taps;
  private readonly faults: FaultChecks;
  private readonly tuner: Tuner;
  private readonly strider: Strider;
  /** Of the fastest clock, in picoseconds. */
  private readonly period: number;
  private now: Time = 0n;
  private wasStride = false;
  private halted = false;

  constructor(
    private readonly netlist: Netlist,
    logicOrder: readonly CellOrLoop[],
    xStorage: XStorage,
    private readonly listener: EngineListener,
    private readonly replays: ReplayFilter,
    firstSampleGap?: number,
  ) {
    const gap = firstSampleGap ?? SAMPLE_GAP.first;
    const model = (this.model = lowerNetlist(netlist, logicOrder, xStorage));
    const core = (this.core = new Core(model, gap / SAMPLE_GAP.first));
    this.stored = new HeapState(netlist, model);
    this.clocks = new Clocks(
      model.clocks.map(({ cell }) => netlist.cells[cell] as ClockCell),
      model,
      core.control,
    );
    this.taps = new Taps(model, core, () => this.flush());
    this.faults = new FaultChecks(netlist, model, core, (code, cells, nets) =>
      listener.fault({ code, cells, nets, time: this.time }),
    );
    this.tuner = new Tuner(model, core.probe, firstSampleGap);
    this.strider = new Strider(model, core, this.clocks, gap, (rhythms) =>
      core.learn(rhythms, this.tuner.soFar),
    );
    this.period = shortestPeriod(netlist);
  }

  get time(): Time {
    return this.now;
  }

  /** The program does not run the clocks that it has no use for, but their nets may be read. */
  set time(time: Time) {
    this.now = time;
    if (!this.clocks.hasUnused) return;
    this.clocks.setLevels(time);
    this.core.probe.expire();
  }

  get whySlow(): string | undefined {
    const step = this.strider.busyLoop?.steps[0];
    return (
      step &&
      `A loop of gates follows a fast signal, so no cycle can be skipped. Break the loop through ${partPath(step.cell.origin)}.`
    );
  }

  read(bus: Bus): Bits {
    return this.taps.read(bus);
  }

  watch(bus: Bus, changed: () => void, grain: Check['grain']): () => void {
    return this.taps.watch(bus, grain, { changed });
  }

  /** Bails out, with this reason, of any instant that changes the bus. Returns a function that stops it. */
  guard(bus: Bus, reason: () => string): () => void {
    return this.taps.watch(bus, 'instant', { bailoutReason: reason });
  }

  halt(): void {
    this.halted = true;
  }

  nextEventTime(): Time | undefined {
    return this.clocks.nextAfter(this.time);
  }

  /** The code that runs now. */
  module(): WasmModule {
    this.prepare();
    return this.core.module;
  }

  /**
   * The state's loops must be at rest. `isReported` says which cells' contention needs no report. If this throws a
   * `Bailout`, the engine's state is not valid.
   */
  restore(state: EngineState, isReported: (cell: number) => boolean): void {
    const { core, model } = this;
    this.stored.load(state, isReported);
    this.moveTo(state.time);
    this.clocks.setLevels(state.time, model.clocks.keys());
    this.faults.forget();
    core.reset();
    if (!core.isInstalled) this.install();
    model.heap.set(core.control.poweringOn, 1);
    core.evaluateAll();
    const bailoutReason =
      this.finishInstant() ?? this.runChecks(this.faults.checks.filter(({ glitchOf }) => !glitchOf));
    model.heap.set(core.control.poweringOn, 0);
    if (bailoutReason) throw new Bailout(bailoutReason);
  }

  /** Makes the changes, and finishes the instant. */
  settle(changes: readonly StateChange[]): void {
    const { core, stored } = this;
    const overwritten: (() => void)[] = [];
    for (const change of changes) {
      if ('memory' in change) overwritten.push(stored.keepWord(change.memory, change.address));
      else if (!stored.canHold(change.cell, change.bits)) throw new Bailout(STORES_X);
    }
    this.prepare();
    this.mark();
    for (const change of changes) {
      if ('bits' in change) stored.write(change.cell, change.bits);
      else stored.writeWord(change.memory, change.address, change.value);
    }
    core.evaluateAll();
    const bailoutReason = this.finishInstant();
    if (!bailoutReason) return this.flush();
    this.replays.undo();
    core.undo(() => overwritten.forEach((putBack) => putBack()));
    throw new Bailout(bailoutReason);
  }

  /** Takes back a `settle` that changed only inputs, if nothing has run since. */
  unsettle(): void {
    this.core.undo();
  }

  /**
   * Calls `stepped` at each step. There is no sweep while a guard is missing from the program, since a sweep polls none,
   * or in a circuit with samplers, since a sample cannot be taken back.
   */
  sweep(
    inputs: readonly Bus[],
    outputs: readonly Bus[],
    timing: SweepTiming | undefined,
    stepped: () => void,
  ): InputSweep | undefined {
    const { model, core, taps } = this;
    if (model.clocks.length > 0 || core.control.samples.size > 0 || !taps.areAllInUse) return undefined;
    return new CompiledSweep(model, core, inputs, outputs, timing, stepped);
  }

  /** False for a net that is always X or Z. */
  canBeKnown(net: Net): boolean {
    const { signals, graph } = this.model;
    return signals.xBits(signals.gather([net])) !== graph.one;
  }

  advance(until: Time): void {
    const { tuner, strider, taps } = this;
    this.halted = false;
    const instantsAhead = (EDGES_A_CYCLE * Number(until - this.time)) / this.period;
    taps.anticipate(this.period <= BOARD_PERIOD ? Infinity : instantsAhead);
    while (!this.halted && this.model.clocks.length > 0) {
      this.prepare();
      const isSample = tuner.countdown <= 0 && !strider.isTracing;
      if (!(isSample ? this.sample(until) : this.runNext(until))) break;
      if (tuner.isBusy) this.core.considerMapping(instantsAhead);
      this.listener.progress?.();
    }
    if (!this.halted && until > this.time) this.time = until;
  }

  /** False if no edge comes up to `until`. */
  private runNext(until: Time): boolean {
    const batch = this.begin(until, Math.max(1, this.tuner.countdown), Infinity);
    if (batch) this.runCounted(batch);
    return batch !== undefined;
  }

  /** Like `runNext`, when the tuner's turn has come. */
  private sample(until: Time): boolean {
    const { tuner } = this;
    const isLeadIn = this.wasStride;
    const instants = isLeadIn ? tuner.leadIn() : EDGES_A_CYCLE;
    const batch = this.clocks.begin(until, this.taps.isPolling ? 1 : instants);
    if (!batch) return false;
    if (isLeadIn) this.runCounted(batch);
    else {
      const activity = tuner.sample(() => this.runCounted(batch));
      if (activity) this.core.retune(activity);
    }
    return true;
  }

  private runCounted(batch: ClockBatch): void {
    this.wasStride = batch.stride !== undefined;
    this.tuner.countdown -= this.strider.ran(batch, this.run(batch));
  }

  /** The next batch: up to `mostSteps` instants edge by edge, or up to `mostInStride` in a stride. */
  private begin(until: Time, mostSteps: number, mostInStride: number): ClockBatch | undefined {
    const { isPolling } = this.taps;
    const stride = this.strider.next(this.time, until, isPolling ? 0 : mostInStride);
    if (typeof stride !== 'number') return stride;
    return this.clocks.begin(until, isPolling ? 1 : Math.min(stride, mostSteps, MOST_EDGES));
  }

  private moveTo(time: Time): void {
    this.time = time;
    this.clocks.seek(time);
  }

  private install(): Check[] {
    const taps = this.taps.forProgram();
    this.core.install([...this.faults.checks, ...taps]);
    this.clocks.use(this.core.usedClocks, this.time);
    this.taps.installed();
    return taps;
  }

  private prepare(): void {
    const bailoutReason = this.taps.isStale ? this.runChecks(this.install()) : undefined;
    if (bailoutReason) throw new Bailout(bailoutReason);
  }

  private mark(): void {
    this.core.mark();
    this.replays.mark();
  }

  /** Gives the number of instants that it ran. */
  private run(batch: ClockBatch): number {
    const { core, clocks, time: start } = this;
    this.mark();
    const begun = core.run(batch);
    this.time = clocks.pass(batch, begun);
    const bailoutReason = this.finishInstant();
    if (!bailoutReason) {
      this.flush();
      return begun;
    }
    const failed = this.time;
    this.replays.undo();
    core.undo();
    this.moveTo(start);
    // Only the last instant bailed out, so those before it can safely run again.
    for (let left = begun - 1; left > 0;) {
      const again = this.begin(batch.until, left, left) as ClockBatch;
      const done = core.run(again);
      this.time = clocks.pass(again, done);
      this.flush();
      left -= done;
    }
    // Past the edges of unused clocks, so that the event engine's next instant is the one that failed.
    this.time = failed - 1n;
    throw new Bailout(bailoutReason);
  }

  /** Finishes the instant that has begun, or gives the reason why it cannot. */
  private finishInstant(): string | undefined {
    const { core } = this;
    for (let { status } = core; status !== 0; { status } = core) {
      if (status & STORED_X) return STORES_X;
      if (status & TOO_MANY_ROUNDS) return OSCILLATES;
      if ((status & (NEEDS_ROUND | PAUSE)) === NEEDS_ROUND) {
        core.finish();
        continue;
      }
      core.status &= status & PAUSE ? ~PAUSE : ~STOP;
      // A polled guard must have its say before any fault is reported.
      const checks =
        status & PAUSE ? core.takeAlerts('round') : [...core.takeAlerts('instant'), ...this.taps.poll()];
      const bailoutReason = this.runChecks(checks);
      if (bailoutReason) return bailoutReason;
    }
    return this.taps.isPolling ? this.runChecks(this.taps.poll()) : undefined;
  }

  private runChecks(checks: readonly Check[]): string | undefined {
    for (const check of checks) {
      const bailoutReason = check.bailoutReason?.();
      if (bailoutReason) return bailoutReason;
    }
    for (const check of checks) check.act?.();
    return undefined;
  }

  private flush(): void {
    const { heap } = this.model;
    if (this.core.control.samples.size === 0) return;
    for (const [cell, { cursor, start }] of this.core.control.samples) {
      const end = heap.get(cursor);
      heap.set(cursor, start);
      if (end > start) this.listener.samples(cell, heap.range(start, end));
    }
  }
}
