import type { Design } from '../../../elaborate/design.ts';
import { describeProbe, type Probe } from '../../../simulation/instruments/probe.ts';
import { busOf } from '../../../simulation/instruments/probing.ts';
import type { ReplayWatches } from '../../../simulation/instruments/replay-watches.ts';

/** Each change takes a microsecond or more, and ends a leap. */
const MOST_CHANGES_A_MILLISECOND = 50;
const WINDOW_MS = 500;

/** Finds the lane or breakpoint that changes so often that it slows the run. */
export class BusyProbes {
  private since = 0;
  private reason: string | undefined;

  /** `wall` is in milliseconds. */
  whySlow(
    design: Design,
    watches: ReplayWatches,
    probes: readonly Probe[],
    wall: number,
  ): string | undefined {
    if (wall - this.since < WINDOW_MS) return this.reason;
    const busiest = watches.takeBusiest();
    const isBusy = busiest && busiest.changes > MOST_CHANGES_A_MILLISECOND * (wall - this.since);
    const probe = isBusy
      ? probes.find((each) => busOf(design, each)?.join() === busiest.bus.join())
      : undefined;
    this.since = wall;
    this.reason =
      probe &&
      `Each change of a lane or a breakpoint's net interrupts the run. Stop watching ${describeProbe(probe)}.`;
    return this.reason;
  }
}
