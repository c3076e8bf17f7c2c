import { type Bits, isKnown, levelAt } from '../../../base/bits.ts';
import { remembered } from '../../../base/lists.ts';
import type { Time } from '../../../base/time.ts';
import type { Bus, Netlist } from '../../../netlist/cells.ts';
import type { EngineState, Forecast } from '../../engine.ts';
import { Bailout } from '../bailout.ts';
import type { CompiledEngine, StateChange } from '../compiled-engine.ts';
import type { Timing } from './timing.ts';

const WATCHED =
  'It is timed, and a net that a display or an instrument follows has changed. Follow slower nets, or choose ideal timing.';
const WRITTEN = 'It is timed, and storage or an input has just been given a value.';
export const FOLLOWS_CLOCK =
  'It is timed, and a display or an instrument follows a clock. Stop probing the clock, or choose ideal timing.';

function changedNets(bus: Bus, before: Bits, after: Bits): Bus {
  return before === after ? [] : bus.filter((_, bit) => levelAt(before, bit) !== levelAt(after, bit));
}

/**
 * Runs a timed circuit on compiled code, which has no delays, from one time at which it is at rest to another. It bails
 * out before any change whose timing matters.
 */
export class TimedRun {
  /** The changes of inputs that the compiled code has taken to their end, although no time has passed yet. */
  private ahead?: Forecast & { readonly changes: readonly StateChange[] };
  private readonly sources = new WeakMap<Bus, Bus>();
  private readonly hasSamplers: boolean;
  private stopGuarding = (): void => {};

  constructor(
    private readonly netlist: Netlist,
    private readonly timing: Timing,
    private readonly compiled: CompiledEngine,
  ) {
    this.hasSamplers = netlist.cells.some(({ kind }) => kind === 'sample');
  }

  get forecast(): Forecast | undefined {
    return this.ahead;
  }

  restore(state: EngineState, isReported: (cell: number) => boolean): void {
    const { compiled, timing } = this;
    const guarded = timing.guardedNets(isReported);
    this.stopGuarding();
    if (guarded.some(timing.cones.isClock))
      throw new Bailout(timing.explain(guarded.filter(timing.cones.isClock)));
    compiled.restore(state, isReported);
    const before = compiled.read(guarded);
    this.stopGuarding = this.guard(guarded, () =>
      timing.explain(changedNets(guarded, before, compiled.read(guarded))),
    );
  }

  /** Whether a bus changes so often that it cannot be watched here. */
  followsClock(bus: Bus): boolean {
    return this.sourcesOf(bus).some(this.timing.cones.isClock);
  }

  /** No watcher is ever called: the event engine makes each change that one might see. */
  watch(bus: Bus): () => void {
    return this.guard(this.sourcesOf(bus), () => WATCHED);
  }

  settle(changes: readonly StateChange[]): void {
    const { compiled, timing } = this;
    if (!this.canForecast(changes)) throw new Bailout(WRITTEN);
    compiled.settle(changes);
    this.ahead = { changes, time: compiled.time + timing.longestPath, read: (bus) => compiled.read(bus) };
  }

  /** Goes back to before the changes of the forecast, and gives them. */
  takeBack(): readonly StateChange[] {
    const { ahead } = this;
    if (ahead) this.compiled.unsettle();
    this.ahead = undefined;
    return ahead?.changes ?? [];
  }

  /** Goes as far towards `until` as it can while ending at rest. It does not move if the forecast is not over by then. */
  advance(until: Time): void {
    const { compiled, timing, ahead } = this;
    const end = timing.restingUpTo(compiled.time, until);
    if (ahead && this.restAfter(compiled.time, end) < ahead.time) return;
    this.ahead = undefined;
    try {
      compiled.advance(end);
      if (compiled.time < end) compiled.advance(this.restAfter(compiled.time, end));
    } catch (error) {
      // Nothing has changed since the last edge that it ran, but time must go on until that is over.
      if (error instanceof Bailout) compiled.time = this.restAfter(compiled.time, end);
      throw error;
    }
  }

  /** The last time before the next edge, if that is not past `end`. */
  private restAfter(time: Time, end: Time): Time {
    const edge = this.timing.edges.after(time);
    return edge !== undefined && edge <= end ? edge - 1n : end;
  }

  private sourcesOf(bus: Bus): Bus {
    return remembered(this.sources, bus, () => this.timing.cones.sourcesOf(bus));
  }

  private guard(bus: Bus, reason: () => string): () => void {
    return bus.length > 0 ? this.compiled.guard(bus, reason) : (): void => {};
  }

  /**
   * Only inputs may change. An input that is a clock must change alone, and in a circuit without samplers, because a
   * sample cannot be taken back. `CompiledSweep.mayChange` keeps the same rule.
   */
  private canForecast(changes: readonly StateChange[]): boolean {
    const { manualClocks } = this.timing;
    const { cells } = this.netlist;
    for (const change of changes)
      if (!('bits' in change) || cells[change.cell].kind !== 'input') return false;
    if (manualClocks.size === 0) return true;
    const written = new Map(
      changes.flatMap((change) => ('bits' in change ? [[cells[change.cell].out, change.bits] as const] : [])),
    );
    let [nets, clocks] = [0, 0];
    for (const [bus, bits] of written) {
      const old = this.compiled.read(bus);
      const changed = changedNets(bus, old, bits);
      const edges = changed.filter((net) => manualClocks.has(net)).length;
      if (edges > 0 && !isKnown(old + bits)) return false;
      nets += changed.length;
      clocks += edges;
    }
    return clocks === 0 || (nets === 1 && !this.hasSamplers);
  }
}
