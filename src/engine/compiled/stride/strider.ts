import type { Time } from '../../../base/time.ts';
import type { Check } from '../checks.ts';
import type { ClockBatch, Clocks } from '../clocks.ts';
import type { Core } from '../core.ts';
import type { GateLoop, Model } from '../model/model.ts';
import type { Beat } from './beat.ts';
import type { Rhythm } from './motions.ts';
import { findBusyLoop, isTooBusy, rhythmsOf, stillTypical, type Trace, traceLength } from './rhythm.ts';

// A stride runs a circuit a period of its dividers at a time, and covers at once all the periods in which only counters
// move. "Strides" in ../README.md gives the steps and the words used here.

/** How many traces are taken at a time, and how many are kept. */
const TRACES = { taken: 12, kept: 24 };
/** The wait for the first trace, as a multiple of `gap`. A board's clock is sure to run for long enough to repay it. */
const FIRST_WAIT = { board: 2, other: 512 };
/** In instants: the first wait after a stride that gained nothing, and the longest. */
const BACKOFF = { first: 64, most: 2 ** 22 };
/**
 * How many operators may run edge by edge before the circuit is traced again, as a multiple of `gap`, and how that
 * grows each time. It starts at about what learning costs.
 */
const RETRACE_BUDGET = { first: 200_000, perNode: 20, growth: 4, mostGrowth: 256 };
/** A stride that takes more than this share of its instants one by one might do better in another rhythm. */
const HIGH_STEPPED_SHARE = 0.02;
/** Such an instant costs about this many plain ones, with the attempts to leap before and after it. */
const STEP_COST = 2;
/** After a stride that gained nothing, the next is a trial of this many periods. */
const TRIAL_PERIODS = 1024;
/** An untuned program runs all its logic between leaps, so a stride counts this many times towards the tuner's next sample. */
const UNTUNED_WEIGHT = 8;
/** An operator costs about twice as much in a leap, so leaps must seem to cost at most this share of plain instants. */
const WORTHWHILE_COST = 0.45;
const MOST_SAVINGS = 2 ** 21;
const MOST_INSTANTS = 2n ** 30n;
/** A clock of 1 MHz or more is taken for a board's. */
export const BOARD_PERIOD: Time = 1_000_000n;

function isBoard(beat: Beat): boolean {
  return beat.timeOf(1n) <= BOARD_PERIOD;
}

/** Learns a circuit's rhythm from traces, and decides when to run in strides. */
export class Strider {
  /** A loop of gates that keeps a board's design from leaping. */
  busyLoop: GateLoop | undefined;
  /** The instants to run edge by edge before the next stride or trace. */
  private wait = Infinity;
  private backoff = BACKOFF.first;
  private beat: Beat | undefined;
  private traces: Trace[] = [];
  private earlier: Trace[] = [];
  private tracesWanted = 0;
  private tracing?: { readonly first: bigint; readonly states: Uint32Array[] };
  /** How many more operators may run edge by edge before the rhythm is taken to have changed. */
  private budget = 0;
  private timesLearnt = 0;
  /** In instants: what strides have gained lately. It carries them through the busy part of a picture. */
  private savings = 0;

  constructor(
    private readonly model: Model,
    private readonly core: Core<Check>,
    private readonly clocks: Clocks,
    /** The instants between two traces, on average. */
    private readonly gap: number,
    private readonly learn: (rhythms: Iterable<Rhythm>) => void,
  ) {}

  get isTracing(): boolean {
    return this.tracing !== undefined;
  }

  /** A stride from `time`, or else the most instants to run edge by edge before asking again. */
  next(time: Time, until: Time, most: number): ClockBatch | number {
    if (this.beat !== this.clocks.beat) this.start(this.clocks.beat);
    const { beat, core } = this;
    if (!beat || this.wait > 0) return this.wait;
    const first = beat.instantsUpTo(time);
    const length = BigInt(beat.instants.length);
    if (this.tracing) return this.trace(beat, first);
    if (first % length !== 0n) return Number(length - (first % length));
    if (this.tracesWanted > 0) return this.trace(beat, first);
    const rhythm = core.stride?.rhythm;
    if (rhythm?.beat !== beat)
      return (this.wait = Math.min(BACKOFF.most, Math.ceil(this.budget / core.instantCost)));
    const ahead = beat.instantsUpTo(this.clocks.beforeSlowEdge(until)) - first;
    const trial = this.backoff > BACKOFF.first ? TRIAL_PERIODS * rhythm.period : Infinity;
    const instants = Math.min(most, trial, Number(ahead < MOST_INSTANTS ? ahead : MOST_INSTANTS));
    if (instants < rhythm.period) return rhythm.period;
    return {
      clock: undefined,
      stride: { beat, first },
      instants: instants - (instants % Number(length)),
      until,
    };
  }

  /** Takes note of a batch that has run. Gives what it counts for towards the tuner's next sample: its cost, in plain instants. */
  ran({ stride }: ClockBatch, instants: number): number {
    if (!stride) {
      this.wait -= instants;
      this.spendBudget(instants, instants);
      return instants;
    }
    const { stepped, leaps } = this.core.takeCosts();
    const gain = WORTHWHILE_COST * instants - stepped - leaps;
    this.savings = Math.min(Math.max(this.savings, 0) + gain, MOST_SAVINGS);
    if (STEP_COST * stepped < instants && this.savings > 0) this.backoff = BACKOFF.first;
    else {
      this.wait = this.backoff;
      this.backoff = Math.min(2 * this.backoff + (instants >> 3), BACKOFF.most);
    }
    this.spendBudget(stepped, instants);
    return Math.ceil((stepped + leaps) * (this.core.isTuned ? 1 : UNTUNED_WEIGHT));
  }

  /** Asks for new traces once too much has run edge by edge. */
  private spendBudget(stepped: number, instants: number): void {
    if (stepped <= HIGH_STEPPED_SHARE * instants || this.tracesWanted > 0 || !this.beat) return;
    this.budget -= stepped * this.core.instantCost;
    if (this.budget <= 0) [this.tracesWanted, this.wait] = [TRACES.taken, 0];
  }

  private start(beat: Beat | undefined): void {
    [this.beat, this.tracing] = [beat, undefined];
    [this.traces, this.earlier, this.tracesWanted] = [[], [], TRACES.taken];
    this.wait = beat ? this.gap * FIRST_WAIT[isBoard(beat) ? 'board' : 'other'] : Infinity;
  }

  private trace(beat: Beat, instant: bigint): number {
    const { first, states } = (this.tracing ??= { first: instant, states: [] });
    // An edge of a slow clock adds no instant, and a jump in time spoils the trace.
    const place = Number(instant - first);
    if (place !== states.length && place !== states.length - 1) {
      this.tracing = undefined;
      return 1;
    }
    states[place] = this.model.heap.range(...this.model.stateRange).slice();
    if (states.length < traceLength(beat)) return 1;
    this.tracing = undefined;
    this.traces.push(states);
    const isFirst = this.traces.length === 1;
    if (--this.tracesWanted > 0 && !(isFirst && isTooBusy(this.model, beat, [states]))) {
      // Uneven gaps keep the traces from falling in step with a counter.
      return (this.wait = Math.ceil(this.gap * (0.5 + ((this.tracesWanted * Math.SQRT2) % 1))));
    }
    const traces = [...stillTypical(this.model, this.earlier, this.traces), ...this.traces];
    [this.earlier, this.traces, this.tracesWanted] = [traces.slice(-TRACES.kept), [], 0];
    this.busyLoop = isBoard(beat) ? findBusyLoop(this.model, traces) : undefined;
    this.learn(rhythmsOf(this.model, beat, traces));
    const cost = RETRACE_BUDGET.first + RETRACE_BUDGET.perNode * this.model.graph.nodes.length;
    this.budget =
      this.gap * cost * Math.min(RETRACE_BUDGET.growth ** this.timesLearnt++, RETRACE_BUDGET.mostGrowth);
    this.backoff = BACKOFF.first;
    return 1;
  }
}
