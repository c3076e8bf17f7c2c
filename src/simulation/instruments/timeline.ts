import { clamp } from '../../base/numbers.ts';
import type { Time } from '../../base/time.ts';
import type { Session, SessionState, Stimulus } from '../session.ts';
import { ReplayWatches } from './replay-watches.ts';

interface TimedStimuli {
  readonly time: Time;
  readonly stimuli: readonly Stimulus[];
}

/** A snapshot, and what the user did between it and the next. */
interface Checkpoint {
  readonly time: Time;
  readonly state: SessionState;
  readonly bytes: number;
  /** The session's `busyMilliseconds` when it was taken. */
  readonly busy: number;
  readonly applied: TimedStimuli[];
}

export interface TimelineLimits {
  /** The least wall time of running between snapshots, which is also about how long a rewind takes. */
  readonly gapMilliseconds: number;
  readonly checkpoints: number;
  readonly bytes: number;
}

const DEFAULT_LIMITS: TimelineLimits = { gapMilliseconds: 150, checkpoints: 256, bytes: 96 * 2 ** 20 };
/** The run gets at least this many times as much wall time as its snapshots. */
const RUN_TO_SNAPSHOT_RATIO = 100;
const MOST_APPLIED_PER_CHECKPOINT = 1000;
/** The run stands still during a replay, so one that the user has not asked for covers at most about this much work. */
const RECENT_MILLISECONDS = 600;

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  const parts: unknown[] = value instanceof Map ? [...value.values()] : Object.values(value);
  return parts.reduce<number>((sum, each) => sum + bytesIn(each), 16);
}

/** Takes a session back to any recent moment, from snapshots and a replay of what the user did. */
export class Timeline {
  /** While it is true, the session repeats changes that listeners have already seen. */
  replaying = false;
  readonly watches: ReplayWatches;
  private readonly checkpoints: Checkpoint[] = [];
  /** The time that the run had reached, while the session shows an earlier moment. */
  private reached?: Time;
  private nextSnapshotAt = 0;

  /** `branched` is called when the run continues from an earlier moment, which discards what came after. */
  constructor(
    private readonly session: Session,
    private readonly branched: () => void = () => undefined,
    private readonly limits = DEFAULT_LIMITS,
  ) {
    this.watches = new ReplayWatches(session);
    this.snapshot();
    session.onStimuli((stimuli) => {
      if (this.replaying) return;
      this.resume();
      this.checkpoints[this.checkpoints.length - 1].applied.push({ time: session.time, stimuli });
    });
  }

  get earliest(): Time {
    return this.checkpoints[0].time;
  }

  get latest(): Time {
    return this.reached ?? this.session.time;
  }

  get isRewound(): boolean {
    return this.reached !== undefined;
  }

  /** Takes a snapshot if one is due. Call it regularly as the session runs, between instants. */
  keepUp(): void {
    const isDue =
      this.session.busyMilliseconds >= this.nextSnapshotAt ||
      this.checkpoints[this.checkpoints.length - 1].applied.length >= MOST_APPLIED_PER_CHECKPOINT;
    if (isDue && !this.isRewound) this.snapshot();
  }

  /** Call it before time moves on. */
  resume(): void {
    if (!this.isRewound) return;
    const { time } = this.session;
    this.reached = undefined;
    this.checkpoints.length = this.checkpointAt(time) + 1;
    const { applied } = this.checkpoints[this.checkpoints.length - 1];
    applied.length = applied.findLastIndex((each) => each.time <= time) + 1;
    this.branched();
  }

  /** Shows the nearest moment that is kept, after all that happened at that time. */
  goTo(wanted: Time): void {
    const { earliest, latest } = this;
    const time = clamp(wanted, earliest, latest);
    if (time !== this.session.time) this.replay(this.checkpointAt(time), time);
    this.reached = time < latest ? latest : undefined;
  }

  /** Runs the last few checkpoints again, so that `restored` can start watching what was not watched the first time. */
  replayRecent(count: number, restored: () => void, ended: () => void): void {
    const { latest, session, checkpoints } = this;
    const { time } = session;
    const newest = checkpoints[checkpoints.length - 1];
    const first = checkpoints.findIndex(({ busy }) => newest.busy - busy <= RECENT_MILLISECONDS);
    this.replay(Math.max(first, checkpoints.length - count), latest, restored);
    ended();
    this.reached = undefined;
    this.goTo(time);
  }

  private checkpointAt(time: Time): number {
    return this.checkpoints.findLastIndex((checkpoint) => checkpoint.time <= time);
  }

  private replay(first: number, until: Time, restored?: () => void): void {
    const { session } = this;
    const { busyMilliseconds } = session;
    this.replaying = true;
    try {
      session.restore(this.checkpoints[first].state);
      restored?.();
      this.watches.during(until, (runTo) => {
        for (const { time, stimuli } of this.checkpoints.slice(first).flatMap(({ applied }) => applied)) {
          if (time > until) break;
          runTo(time);
          session.apply(...stimuli);
        }
        runTo(until);
      });
    } finally {
      this.replaying = false;
      // A replay is no progress, so it brings the next snapshot no nearer.
      this.nextSnapshotAt += session.busyMilliseconds - busyMilliseconds;
    }
  }

  private snapshot(): void {
    const { session, checkpoints, limits } = this;
    const began = performance.now();
    const state = session.save();
    checkpoints.push({
      time: session.time,
      state,
      bytes: bytesIn(state),
      busy: session.busyMilliseconds,
      applied: [],
    });
    let bytes = checkpoints.reduce((sum, checkpoint) => sum + checkpoint.bytes, 0);
    while (checkpoints.length > 2 && (checkpoints.length > limits.checkpoints || bytes > limits.bytes))
      bytes -= checkpoints.shift()?.bytes ?? 0;
    const gap =
      limits.gapMilliseconds &&
      Math.max(limits.gapMilliseconds, RUN_TO_SNAPSHOT_RATIO * (performance.now() - began));
    this.nextSnapshotAt = session.busyMilliseconds + gap;
  }
}
