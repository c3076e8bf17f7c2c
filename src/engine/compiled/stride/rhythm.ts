import { times } from '../../../base/lists.ts';
import { ONES, trailingZeros, type WordNode } from '../model/graph.ts';
import type { GateLoop, Model, StoredWord } from '../model/model.ts';
import type { Beat } from './beat.ts';
import { type Motion, type Rhythm, WIDEST_RAMP } from './motions.ts';
import { drawingStates, followersOf, stoppableOf, timersOf } from './shapes.ts';

/** Copies of `Model.stateRange`: one from the start of a beat, and one after each instant from there on. */
export type Trace = readonly Uint32Array[];

const LONGEST_PERIOD = 32;
const MOST_MOVING_STATES = 150;
/** Of the moving states, so many may change by more than `MOST_STEP_SIZES` different amounts in each trace. */
const MOST_ERRATIC_STATES = 12;
const MOST_STEP_SIZES = 8;
const WIDEST_DIVIDER = 4;
const LEAST_COUNTER_WIDTH = 7;
/** The shares of all periods in which a state must do the same, to be taken for each kind. */
const SHARE = { regular: 0.97, moving: 0.2, free: 0.01, busy: 0.5 };
const LEAST_FREE_CHANGES = 3;

/** The values of a state in one period, from its start to its end. */
type Window = readonly bigint[];

export function traceLength({ instants }: Beat): number {
  return 3 * Math.max(LONGEST_PERIOD, instants.length) + 1;
}

/** Whether they expect the same kind of motion of each state, if not from the same start. */
export function isSameRhythm(a: Rhythm, b: Rhythm): boolean {
  const summary = (motion: Motion | undefined): string => {
    if (motion?.kind === 'ramp') return `${motion.pauses} ${motion.offsets?.at(-1)}`;
    if (motion?.kind === 'phase') return motion.values.slice(1).sort().join();
    if (motion?.kind === 'free') return motion.isBusy ? 'busy' : 'free';
    return 'steady';
  };
  const isAlike = a.beat === b.beat && a.period === b.period && a.motions.size === b.motions.size;
  return (
    isAlike && [...a.motions].every(([state, motion]) => summary(motion) === summary(b.motions.get(state)))
  );
}

function windowsOf(series: readonly (readonly bigint[])[], period: number): Window[] {
  return series.flatMap((values) =>
    times(Math.floor((values.length - 1) / period), (at) => values.slice(at * period, (at + 1) * period + 1)),
  );
}

function moves(window: Window): boolean {
  return window.some((value) => value !== window[0]);
}

/** What a state does, and whether it does so in a given window. */
interface Pattern {
  readonly kind: 'phase' | 'ramp';
  readonly pauses: boolean;
  fits(window: Window): boolean;
}

function patternOf({ width }: WordNode, windows: readonly Window[]): Pattern | undefined {
  const stepOf = (window: Window): bigint => BigInt.asIntN(width, window[window.length - 1] - window[0]);
  const moving = windows.filter(moves);
  if (moving.length <= SHARE.moving * windows.length) return undefined;
  const counts = new Map<bigint, number>();
  for (const step of moving.map(stepOf)) counts.set(step, (counts.get(step) ?? 0) + 1);
  const [[step, count]] = [...counts].sort(([, a], [, b]) => b - a);
  const fits = (window: Window): boolean => moves(window) && stepOf(window) === step;
  if (step === 0n)
    return count >= SHARE.regular * windows.length ? { kind: 'phase', pauses: false, fits } : undefined;
  if (width === 1 || width > WIDEST_RAMP) return undefined;
  const still = windows.length - moving.length;
  // A counter on a divided clock stands still in one window and moves in the next, which is no pause.
  const starts = windows.filter((window, at) => at > 0 && moves(window) && !moves(windows[at - 1])).length;
  if (still > 0 && starts > SHARE.moving * count) return undefined;
  const isRegular = count + still >= SHARE.regular * windows.length;
  return isRegular ? { kind: 'ramp', pauses: still > 0, fits } : undefined;
}

function motionOf({ width }: WordNode, { kind, pauses }: Pattern, window: Window): Motion {
  if (kind === 'phase') return { kind, values: window };
  const offsets = window.map((value) => BigInt.asIntN(width, value - window[0]));
  const bits = pauses ? 0 : trailingZeros(offsets[offsets.length - 1]);
  return { kind, offsets, pauses, low: { bits, value: window[0] & ONES[bits] } };
}

function movesIn(trace: Trace, { detail, width }: WordNode, { stateRange }: Model): boolean {
  const low = (detail - stateRange[0]) >>> 2;
  const high = low + ((width - 1) >>> 5);
  return trace.some((words) => words[low] !== trace[0][low] || words[high] !== trace[0][high]);
}

/** A loop of gates whose inputs change in every trace. Each such change must be stepped, so no leap gets far. */
export function findBusyLoop(model: Model, traces: readonly Trace[]): GateLoop | undefined {
  return model.loops.find(({ inputs }) =>
    traces.every((trace) => inputs.some(({ state }) => movesIn(trace, state, model))),
  );
}

function isErratic(trace: Trace, { detail }: WordNode, { stateRange }: Model): boolean {
  const at = (detail - stateRange[0]) >>> 2;
  const steps = new Set<number>();
  for (let instant = 1; instant < trace.length && steps.size <= MOST_STEP_SIZES; instant++)
    steps.add((trace[instant][at] - trace[instant - 1][at]) | 0);
  return steps.size > MOST_STEP_SIZES;
}

function movingStates(model: Model, traces: readonly Trace[]): WordNode[] {
  const { domains, latches } = model;
  return [
    ...[...domains.flatMap(({ registers }) => registers), ...latches].map(({ state }) => state),
    ...domains.flatMap(({ derived }) => derived?.lastLevel ?? []),
  ].filter((state) => traces.some((trace) => movesIn(trace, state, model)));
}

/** The earlier traces in which the dividers of the recent ones ran too. The rest were taken during a reset, say. */
export function stillTypical(model: Model, earlier: readonly Trace[], recent: readonly Trace[]): Trace[] {
  const dividers = movingStates(model, recent).filter(
    (state) => state.width <= WIDEST_DIVIDER && recent.every((trace) => movesIn(trace, state, model)),
  );
  return earlier.filter((trace) => dividers.every((state) => movesIn(trace, state, model)));
}

function valuesOf({ detail, width }: WordNode, { stateRange }: Model, traces: readonly Trace[]): bigint[][] {
  const at = (detail - stateRange[0]) >>> 2;
  const valueIn = (words: Uint32Array): bigint =>
    width > 32 ? BigInt(words[at]) | (BigInt(words[at + 1]) << 32n) : BigInt(words[at]);
  return traces.map((trace) => trace.map(valueIn));
}

/** Whether a state's next value depends on its present one. */
function feedsItself({ state, next }: StoredWord): boolean {
  const cone = new Set([next]);
  for (const { args } of cone) for (const arg of args) if (arg.id >= state.id) cone.add(arg);
  return cone.has(state);
}

/** The values that each moving state has in each trace. */
type Series = ReadonlyMap<WordNode, readonly (readonly bigint[])[]>;

function patternIn(series: Series, state: WordNode, period: number): Pattern | undefined {
  return patternOf(state, windowsOf(series.get(state) ?? [], period));
}

/** The periods worth trying, the best first. Wide counters and derived clocks set them; what merely follows those does not. */
function periodsOf({ domains }: Model, { instants: { length } }: Beat, series: Series): number[] {
  const counters = domains
    .flatMap(({ registers }) => registers)
    .flatMap((word) => (series.has(word.state) && feedsItself(word) ? [word.state] : []));
  const leaders = [
    ...counters.filter(({ width }) => width >= LEAST_COUNTER_WIDTH),
    ...domains.flatMap(({ derived }) => derived?.lastLevel ?? []),
  ];
  // A narrow counter that never rests counts for less. Unrolled, it leaves the logic that it scans steady.
  const scanners = counters.filter(
    (state) => state.width <= WIDEST_DIVIDER && windowsOf(series.get(state) ?? [], length).every(moves),
  );
  const periods = times(Math.max(1, Math.floor(LONGEST_PERIOD / length)), (index) => (index + 1) * length);
  const regular = periods.map((period) => leaders.filter((state) => patternIn(series, state, period)));
  const scores = periods.map((period) => {
    const served = new Set(regular.filter((_, at) => period % periods[at] === 0).flat());
    const unrolled = scanners.filter((state) => patternIn(series, state, period)?.kind === 'phase');
    return (
      served.size +
      unrolled.reduce((bits, { width }) => bits + width, 0) / (1 + WIDEST_DIVIDER * scanners.length)
    );
  });
  // Of two periods that serve as well, the shorter makes less code.
  return periods.filter((_, at) => scores.slice(0, at).every((score) => score < scores[at])).reverse();
}

/** As the states move in the last period in which most of them keep their patterns. */
function motionsOf(series: Series, period: number, stoppable: readonly WordNode[]): Map<WordNode, Motion> {
  const states = Array.from(series, ([state, values]) => {
    const windows = windowsOf(values, period);
    return { state, windows, pattern: patternOf(state, windows) };
  });
  const misfits = times(
    states[0]?.windows.length ?? 0,
    (at) => states.filter(({ pattern, windows }) => pattern && !pattern.fits(windows[at])).length,
  );
  const typical = misfits.lastIndexOf(Math.min(...misfits));
  const motions = new Map<WordNode, Motion>();
  for (const { state, windows, pattern } of states) {
    const changes = windows.filter(moves).length;
    // A narrow counter wraps too often for stretches, but it can spin.
    const isNarrow = pattern?.kind === 'ramp' && state.width <= WIDEST_DIVIDER && !pattern.pauses;
    if (!isNarrow && pattern?.fits(windows[typical])) {
      const pauses = pattern.pauses || stoppable.includes(state);
      motions.set(state, motionOf(state, { ...pattern, pauses }, windows[typical]));
    } else if (changes >= Math.max(LEAST_FREE_CHANGES, SHARE.free * windows.length)) {
      motions.set(state, { kind: 'free', isBusy: changes >= SHARE.busy * windows.length });
    }
  }
  return motions;
}

/**
 * Whether there can be neither idle phases nor long stretches: too much changes, or a picture is drawn by a small
 * counter of the clock's own cycles.
 */
export function isTooBusy(model: Model, beat: Beat, traces: readonly Trace[]): boolean {
  const moving = movingStates(model, traces);
  if (moving.length > MOST_MOVING_STATES) return true;
  if (
    moving.filter((state) => traces.every((trace) => isErratic(trace, state, model))).length >
    MOST_ERRATIC_STATES
  )
    return true;
  const isPixelCounter = (state: WordNode): boolean =>
    state.width > 2 &&
    state.width <= WIDEST_DIVIDER &&
    patternOf(state, windowsOf(valuesOf(state, model, traces), 2))?.kind === 'ramp';
  return beat.instants.length === 2 && drawingStates(model, new Set(moving)).some(isPixelCounter);
}

/** Rhythms that fit the traces, the most promising first. */
export function* rhythmsOf(model: Model, beat: Beat, traces: readonly Trace[]): Generator<Rhythm> {
  if (isTooBusy(model, beat, traces)) return;
  const series = new Map(movingStates(model, traces).map((state) => [state, valuesOf(state, model, traces)]));
  for (const period of periodsOf(model, beat, series)) {
    const motions = motionsOf(series, period, stoppableOf(model, beat));
    // Without a counter or a divider there is nothing to leap by.
    if (motions.size > 0 && [...motions.values()].every(({ kind }) => kind === 'free')) continue;
    for (const state of followersOf(model, beat, motions)) motions.set(state, { kind: 'free' });
    for (const [state, step] of timersOf(model, beat, motions)) {
      // A timer that ran in some traces and stood still in others looks like a free state.
      if ((motions.get(state)?.kind ?? 'free') === 'free' && state.width <= WIDEST_RAMP)
        motions.set(state, { kind: 'ramp', step, pauses: true, low: { bits: 0, value: 0n } });
    }
    yield { beat, period, motions };
  }
}
