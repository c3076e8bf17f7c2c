import { earliest, type Time } from '../../base/time.ts';
import type { Bus } from '../../netlist/cells.ts';
import type { Session } from '../session.ts';

/** After this many changes in a replay, the busiest watches are suspended. */
const MOST_CHANGES = 300_000;

interface ReplayWatch {
  readonly bus: Bus;
  start(): () => void;
  stop(): void;
  readonly resumed?: () => void;
  changes: number;
  /** While it is suspended: the time at which it starts again. */
  resumesAt?: Time;
}

/**
 * The instruments' watches, which may miss part of a replay. A run may have leapt over seconds of a fast clock, and
 * would take hours to repeat with a watch on that clock.
 */
export class ReplayWatches {
  private readonly watches = new Set<ReplayWatch>();
  /** During a replay: its end, and the changes that have been counted since some time. */
  private replay?: { readonly end: Time; since: Time; changes: number };

  constructor(private readonly session: Session) {}

  /** Like `Session.watch`. `resumed` is called when changes have been missed, before those that follow. */
  watch(bus: Bus, changed: () => void, grain?: 'instant' | 'round', resumed?: () => void): () => void {
    const { session } = this;
    const counted = (): void => {
      watch.changes++;
      if (this.replay && ++this.replay.changes >= MOST_CHANGES) session.halt();
      changed();
    };
    const start = (): (() => void) => session.watch(bus, counted, grain);
    const watch: ReplayWatch = { bus, start, stop: start(), resumed, changes: 0 };
    this.watches.add(watch);
    return () => {
      watch.stop();
      this.watches.delete(watch);
    };
  }

  /** The bus that has changed most often since the last call or replay, and how often. */
  takeBusiest(): { bus: Bus; changes: number } | undefined {
    const [busiest] = Array.from(this.watches, ({ bus, changes }) => ({ bus, changes })).sort(
      (a, b) => b.changes - a.changes,
    );
    this.clearCounts();
    return busiest;
  }

  /** `run` takes the session to `end` with `runTo`. By then every watch is on again. */
  during(end: Time, run: (runTo: (time: Time) => void) => void): void {
    this.countAfresh(end);
    try {
      run((time) => this.runTo(time));
    } finally {
      this.replay = undefined;
      this.clearCounts();
    }
  }

  private runTo(time: Time): void {
    const { session, watches } = this;
    for (let isThere = false; !isThere;) {
      const resumptions = Array.from(watches, ({ resumesAt }) => resumesAt);
      isThere = session.advance(earliest(time, resumptions)) && session.time >= time;
      this.suspendBusiest();
      for (const watch of watches) {
        if (watch.resumesAt === undefined || watch.resumesAt > session.time) continue;
        watch.resumesAt = undefined;
        watch.resumed?.();
        watch.stop = watch.start();
      }
    }
  }

  /** They come back for the last stretch, which is half as long as the one that was too much. */
  private suspendBusiest(): void {
    const { replay, session, watches } = this;
    if (!replay || replay.changes < MOST_CHANGES) return;
    const resumesAt = replay.end - (session.time - replay.since) / 2n;
    for (const watch of watches) {
      if (resumesAt <= session.time || watch.changes * watches.size < replay.changes) continue;
      watch.stop();
      watch.resumesAt = resumesAt;
    }
    this.countAfresh(replay.end);
  }

  private countAfresh(end: Time): void {
    this.replay = { end, since: this.session.time, changes: 0 };
    this.clearCounts();
  }

  private clearCounts(): void {
    for (const watch of this.watches) watch.changes = 0;
  }
}
