import { type Bits, bitsOf, LEVEL_LETTERS, levelAt } from '../../base/bits.ts';
import { thrownBy } from '../../base/problems.ts';
import { lengthOf, withoutFirst } from '../../base/runs.ts';
import { earliest, type Time } from '../../base/time.ts';
import { type Bus, type Netlist, partPath } from '../../netlist/cells.ts';
import { shortestPeriod } from '../clocks.ts';
import type {
  Engine,
  EngineKind,
  EngineListener,
  EngineState,
  Fault,
  Forecast,
  InputSweep,
} from '../engine.ts';
import { faultKey } from '../engine.ts';
import { EventEngine } from '../event/event-engine.ts';
import { POWER_ON } from '../power-on.ts';
import { type Analysis, analyse } from './analysis.ts';
import { Bailout, OSCILLATES, oscillation, STORES_X } from './bailout.ts';
import { type StateChange, CompiledEngine } from './compiled-engine.ts';
import { ReplayFilter } from './replay-filter.ts';
import { SwitchPolicy } from './switch-policy.ts';
import { FOLLOWS_CLOCK, TimedRun } from './timed/timed-run.ts';
import { explainUnknownPin } from './unknown-pins.ts';
import type { WasmModule } from './wasm/module.ts';
import { XTracker } from './x-tracker.ts';

export interface SwitchingOptions {
  /** Otherwise the event engine runs until it has done enough work for compiling to pay. */
  readonly compilesAtOnce: boolean;
  readonly state?: EngineState;
  /** The clock edges between the tuner's first samples. */
  readonly firstSampleGap?: number;
  /** The compiled engine takes the run back as soon as it can, whatever that costs. */
  readonly returnsAtOnce?: boolean;
}

interface BusWatch {
  readonly bus: Bus;
  readonly changed: () => void;
  readonly grain: 'instant' | 'round';
  stop: () => void;
}

/** So many rounds of an instant that the compiled engine could not run are searched for X. */
const ROUNDS_SEARCHED = 8;

const NOT_WORTH_IT = 'The event engine has had so little to do that compiling would not pay.';
const NEVER_RESTS =
  'It is timed, and has not come to rest. If a ring of gates keeps it going, use a clock instead.';

/** The compiled engine where it can serve and the event engine where it cannot, as one engine. */
export class SwitchingEngine implements Engine {
  /** Undefined also while the event engine only steps by rounds, or shows the time between two edges. */
  private reason: string | undefined = NOT_WORTH_IT;
  /** The part of the last loop that was seen to oscillate. */
  private oscillator: string | undefined;
  private active!: CompiledEngine | EventEngine;
  private compiled?: CompiledEngine;
  private timed?: TimedRun;
  private event?: EventEngine;
  /** A reason if the netlist can never be compiled. */
  private analysis?: Analysis | string;
  private halted = false;
  /** What the compiled engine has been given since it last settled. */
  private changes: StateChange[] = [];
  private eventWasChanged = false;
  private readonly watches = new Set<BusWatch>();
  private readonly reported = new Set<string>();
  private readonly replays = new ReplayFilter();
  private readonly listener: EngineListener;
  private readonly period: number;
  private readonly policy: SwitchPolicy;
  private readonly xTracker: XTracker;

  private constructor(
    private readonly netlist: Netlist,
    listener: EngineListener,
    private readonly options: SwitchingOptions,
    analysis?: Analysis,
  ) {
    const countReplayed = new Map<number, (count: number) => number>();
    netlist.cells.forEach(
      ({ kind }, cell) => kind === 'sample' && countReplayed.set(cell, this.replays.filter()),
    );
    this.listener = {
      samples: (cell, runs) => {
        const length = lengthOf(runs);
        const replays = countReplayed.get(cell)?.(length) ?? 0;
        if (replays < length) listener.samples(cell, replays > 0 ? withoutFirst(runs, replays) : runs);
      },
      fault: (fault) => {
        if (fault.code === 'oscillation') this.oscillator = partPath(netlist.cells[fault.cells[0]].origin);
        if (this.isFirstReport(fault)) listener.fault(fault);
      },
      progress: () => listener.progress?.(),
    };
    this.period = shortestPeriod(netlist);
    this.policy = new SwitchPolicy(netlist, options.returnsAtOnce);
    this.xTracker = new XTracker(netlist);
    this.analysis = analysis;
    this.load(options.state ?? POWER_ON);
  }

  /** Gives the reason instead if it is to compile at once, and never can. */
  static start(
    netlist: Netlist,
    listener: EngineListener,
    options: SwitchingOptions,
  ): SwitchingEngine | string {
    const analysis = options.compilesAtOnce ? analyse(netlist) : undefined;
    return typeof analysis === 'string'
      ? analysis
      : new SwitchingEngine(netlist, listener, options, analysis);
  }

  get whyNotCompiled(): string | undefined {
    return this.reason === OSCILLATES ? oscillation(this.oscillator) : this.reason;
  }

  get whySlow(): string | undefined {
    return this.compiled?.whySlow;
  }

  get kind(): EngineKind {
    return this.reason === undefined ? 'compiled' : 'event';
  }

  get time(): Time {
    return this.active.time;
  }

  get forecast(): Forecast | undefined {
    return this.timed?.forecast;
  }

  /** The generated code, once there is any. */
  module(): WasmModule | undefined {
    return this.compiled?.module();
  }

  read(bus: Bus): Bits {
    const bits = this.present().read(bus);
    if (this.changes.length === 0) return bits;
    const written = this.writtenLevels();
    return bus
      .map((net, bit) => LEVEL_LETTERS[written.get(net) ?? levelAt(bits, bit)])
      .reverse()
      .join('');
  }

  write(cell: number, bits: Bits): void {
    this.change({ cell, bits });
  }

  readWord(memory: number, address: number): Bits {
    const active = this.present();
    if (active instanceof EventEngine) return active.readWord(memory, address);
    const written = this.changes.findLast(
      (change) => 'memory' in change && change.memory === memory && change.address === address,
    );
    if (written && 'value' in written) return bitsOf(written.value, this.netlist.memories[memory].width);
    return active.stored.readWord(memory, address);
  }

  writeWord(memory: number, address: number, value: bigint): void {
    this.change({ memory, address, value });
  }

  sweep(inputs: readonly Bus[], outputs: readonly Bus[]): InputSweep | undefined {
    const { active, analysis } = this;
    const isAtRest = this.changes.length === 0 && !this.forecast;
    if (active instanceof EventEngine || typeof analysis !== 'object' || !isAtRest || this.watches.size > 0)
      return undefined;
    return active.sweep(inputs, outputs, analysis.timing, () => this.policy.ranCompiled(1));
  }

  settle(): void {
    this.finishInstant();
    if (this.active instanceof EventEngine) this.considerCompiling(this.active, 0);
  }

  advance(until: Time): void {
    this.halted = false;
    this.finishInstant();
    while (!this.halted && this.time < until) {
      if (this.active instanceof EventEngine) {
        const { active } = this;
        if (!this.considerCompiling(active, Number(until - this.time) / this.period))
          this.advanceEvent(active, until);
      } else this.advanceCompiled(this.active, until);
      if (this.time < until) this.listener.progress?.();
    }
  }

  halt(): void {
    this.halted = true;
    this.active.halt();
  }

  nextEventTime(): Time | undefined {
    return this.present().nextEventTime();
  }

  stepRound(): boolean {
    return (this.active instanceof EventEngine ? this.active : this.handOver(this.active)).stepRound();
  }

  watch(bus: Bus, tell: () => void, grain: BusWatch['grain'] = 'instant'): () => void {
    const active = this.present();
    if (!(active instanceof EventEngine) && this.timed?.followsClock(bus))
      this.handOver(active, FOLLOWS_CLOCK);
    const countReplayed = this.replays.filter();
    const changed = (): void => void (countReplayed(1) === 0 && tell());
    const watch = { bus, changed, grain, stop: (): void => {} };
    this.attach(watch);
    this.watches.add(watch);
    return () => {
      watch.stop();
      this.watches.delete(watch);
    };
  }

  save(): EngineState {
    const active = this.present();
    if (active instanceof EventEngine) return active.save();
    // Only the event engine knows a timed circuit's other nets, which an edit may need.
    const state = active.stored.save(this.time);
    if (this.changes.length === 0 && !this.timed) return state;
    const event = this.eventAt(state);
    for (const change of this.changes) apply(change, event);
    return event.save();
  }

  restore(state: EngineState): void {
    const before = [...this.watches].map((watch) => ({ watch, bits: this.read(watch.bus) }));
    this.timed?.takeBack();
    this.reported.clear();
    this.changes = [];
    this.unwatched(() => this.load(state));
    for (const { watch, bits } of before)
      if (this.watches.has(watch) && this.read(watch.bus) !== bits) watch.changed();
  }

  /** The engine that holds the present state. Compiled code that has run ahead of its delays does not. */
  private present(): CompiledEngine | EventEngine {
    if (this.timed?.forecast) this.handOver(this.active as CompiledEngine);
    return this.active;
  }

  private change(change: StateChange): void {
    const active = this.present();
    if (active instanceof EventEngine) {
      apply(change, active);
      this.eventWasChanged = true;
    } else this.changes.push(change);
  }

  private writtenLevels(): Map<number, number> {
    const levels = new Map<number, number>();
    for (const change of this.changes) {
      if ('bits' in change)
        this.netlist.cells[change.cell].out.forEach((net, bit) => levels.set(net, levelAt(change.bits, bit)));
    }
    return levels;
  }

  private isFirstReport(fault: Fault): boolean {
    const key = faultKey(fault);
    const isFirst = !this.reported.has(key);
    this.reported.add(key);
    return isFirst;
  }

  private finishInstant(): void {
    const { active, changes } = this;
    if (changes.length > 0 && !(active instanceof EventEngine)) {
      this.changes = [];
      const reason = thrownBy(Bailout, () => (this.timed ?? active).settle(changes))?.message;
      if (reason === undefined) this.policy.ranCompiled(1);
      else {
        this.changes = changes;
        this.runRefused(this.handOver(active, reason));
      }
    }
    const event = this.active;
    if (event instanceof EventEngine) this.metered(event, () => event.settle());
    this.replays.mark();
  }

  private advanceCompiled(compiled: CompiledEngine, until: Time): void {
    const start = compiled.time;
    const reason = thrownBy(Bailout, () => (this.timed ?? compiled).advance(until))?.message;
    if (this.period < Infinity) this.policy.ranCompiled(Number(compiled.time - start) / this.period);
    if (reason === undefined && (this.halted || compiled.time >= until)) return;
    const event = this.handOver(compiled, reason);
    const next = event.nextEventTime();
    if (next !== undefined && next <= until) this.runRefused(event);
    else event.advance(until);
    this.replays.mark();
  }

  /**
   * Runs for a short while, or until it is time to think of compiling again.
   * A timed circuit stops just before an edge, when it is most likely at rest.
   */
  private advanceEvent(event: EventEngine, until: Time): void {
    const { analysis } = this;
    const span = this.policy.cyclesToRun(typeof analysis !== 'string') * this.period;
    let end = span === Infinity ? until : this.time + BigInt(Math.ceil(span));
    const timing = typeof analysis === 'object' ? analysis.timing : undefined;
    const edge = end < until ? timing?.edges.after(end) : undefined;
    if (edge) end = edge - 1n;
    this.metered(event, () => event.advance(earliest(until, [end])));
    this.replays.mark();
  }

  /** Runs the event engine, and tells the policy what that cost. */
  private metered(event: EventEngine, run: () => void): void {
    const { work, time } = event;
    run();
    const cycles = event.time === time ? 0 : Number(event.time - time) / this.period;
    this.policy.ranEvent(event.work - work, cycles, Number(this.eventWasChanged));
    this.eventWasChanged = false;
  }

  /** Runs the instant that the compiled engine could not, and learns from it why not. */
  private runRefused(event: EventEngine): void {
    const isLookingForX = this.reason === STORES_X;
    let unknownPin: string | undefined;
    this.metered(event, () => {
      for (let round = 0, more = true; more; round++) {
        more = event.stepRound();
        if (!isLookingForX || (more && round >= ROUNDS_SEARCHED)) continue;
        this.xTracker.learn((bus) => event.read(bus));
        unknownPin ??= this.explainUnknownPin(event);
      }
    });
    if (unknownPin) this.reason = unknownPin;
  }

  private eventAt(state: EngineState): EventEngine {
    if (this.event) this.event.restore(state);
    return (this.event ??= new EventEngine(this.netlist, this.listener, state));
  }

  private attach(watch: BusWatch): void {
    const { active, timed } = this;
    const { bus, changed, grain } = watch;
    watch.stop = timed && active === this.compiled ? timed.watch(bus) : active.watch(bus, changed, grain);
  }

  private unwatched(change: () => void): void {
    for (const { stop } of this.watches) stop();
    change();
    for (const watch of this.watches) this.attach(watch);
  }

  /** Moves the run to the event engine. Without a reason, as for a step by rounds, it still counts as compiled. */
  private handOver(compiled: CompiledEngine, reason?: string): EventEngine {
    const ahead = this.timed?.takeBack() ?? [];
    this.unwatched(() => (this.active = this.eventAt(compiled.stored.save(compiled.time))));
    const event = this.active as EventEngine;
    for (const change of [...ahead, ...this.changes.splice(0)]) apply(change, event);
    if (ahead.length > 0) event.settle();
    this.reason = reason;
    this.policy.backOff();
    return event;
  }

  private load(state: EngineState): void {
    const { analysis } = this;
    const isAnalysed = typeof analysis === 'object';
    if (isAnalysed && !analysis.needsPowerOn && this.loadCompiled(analysis, state)) return;
    const event = (this.active = this.eventAt(state));
    if (isAnalysed && analysis.needsPowerOn) this.takeOver(analysis, event);
    else if (this.reason === STORES_X) this.reason = this.explainUnknownPin(event) ?? STORES_X;
  }

  /** True if the compiled engine has taken over. */
  private considerCompiling(event: EventEngine, cyclesAhead: number): boolean {
    if (typeof this.analysis === 'string' || !this.policy.isDue(cyclesAhead)) return false;
    const analysis = (this.analysis ??= analyse(this.netlist));
    if (typeof analysis === 'string') this.reason = analysis;
    else if (event.isAtRest) this.unwatched(() => this.takeOver(analysis, event));
    else if (this.reason === NOT_WORTH_IT) this.reason = NEVER_RESTS;
    return this.active !== event;
  }

  private takeOver(analysis: Analysis, event: EventEngine): void {
    if (!event.isAtRest) {
      this.reason = NEVER_RESTS;
      this.policy.backOff();
    } else if (!this.loadCompiled(analysis, event.save()) && this.reason === STORES_X)
      this.reason = this.explainUnknownPin(event) ?? STORES_X;
  }

  private explainUnknownPin(event: EventEngine): string | undefined {
    return explainUnknownPin(
      this.netlist,
      (bus) => event.read(bus),
      (net) => this.compiled?.canBeKnown(net) ?? true,
    );
  }

  private loadCompiled(analysis: Analysis, state: EngineState): boolean {
    const isReported = (cell: number): boolean =>
      this.reported.has(faultKey({ code: 'contention', cells: [cell], nets: [] }));
    this.reason = thrownBy(Bailout, () => {
      if (state.oscillating) throw new Bailout(OSCILLATES);
      const compiled = this.compiledFor(analysis, state);
      if (this.timed && [...this.watches].some(({ bus }) => this.timed?.followsClock(bus)))
        throw new Bailout(FOLLOWS_CLOCK);
      (this.timed ?? compiled).restore(state, isReported);
      this.active = compiled;
    })?.message;
    if (this.reason !== undefined) this.policy.backOff();
    return this.reason === undefined;
  }

  /** The model at hand, or one with room for more X if that would pay. */
  private compiledFor({ order, timing }: Analysis, state: EngineState): CompiledEngine {
    const { netlist, xTracker, policy, listener, replays, options } = this;
    xTracker.learnFromState(state);
    if (this.compiled && !(xTracker.hasGrown && policy.wouldRecompile)) return this.compiled;
    policy.compiled();
    try {
      this.compiled = new CompiledEngine(
        netlist,
        order,
        xTracker.forNewModel(),
        listener,
        replays,
        options.firstSampleGap,
      );
    } catch (error) {
      if (error instanceof Bailout) this.analysis = error.message;
      throw error;
    }
    this.timed = timing && new TimedRun(netlist, timing, this.compiled);
    return this.compiled;
  }
}

function apply(change: StateChange, engine: Engine): void {
  if ('bits' in change) engine.write(change.cell, change.bits);
  else engine.writeWord(change.memory, change.address, change.value);
}
