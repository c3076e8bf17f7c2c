import { remembered } from '../../base/lists.ts';
import type { Problem } from '../../base/problems.ts';
import { earliest, floorTime, type Time } from '../../base/time.ts';
import type { Circuit } from '../../document/circuit.ts';
import { Session, type SessionOptions } from '../../simulation/session.ts';
import type { WorkerFeature, WorkerHost } from './feature.ts';
import { ControlDriver } from './controls.ts';
import { Pace, BatchLength } from './pace.ts';
import type { Changes, Gesture, Snapshot, Watch } from './protocol.ts';
import { ChangeTracker } from './watcher.ts';

/** Messages from the page wait no longer than about this. */
const SLICE_MS = 5;
/** A run that keeps up is advanced by the page's snapshots. While the page is hidden, a timer of this length does it. */
const IDLE_MS = 40;
const SHORTEST_PRESS_MS = 50;
const NANOSECOND = 1000n;
/** In a timed circuit a ring oscillator may start at any moment, so its batches stay short. */
const LONGEST_TIMED_BATCH = 100_000n * NANOSECOND;
const MOST_PERIODS_PER_BATCH = 1n << 18n;

/** The state that is replaced together with the session. */
interface ActiveRun {
  readonly session: Session;
  readonly controls: ControlDriver;
  readonly batch: BatchLength;
  readonly trackers: Map<number, ChangeTracker>;
  problemsSent?: readonly Problem[];
}

function batchLengthFor({ fastestPeriod, design }: Session): BatchLength {
  if (design.netlist.timed || !fastestPeriod) return new BatchLength(NANOSECOND, LONGEST_TIMED_BATCH);
  const period = floorTime(fastestPeriod) + 1n;
  return new BatchLength(period, period * MOST_PERIODS_PER_BATCH);
}

/** Runs a circuit in step with the wall clock, in short slices so that messages from the page are handled in between. */
export class Runner implements WorkerHost {
  readonly features = new Map<string, WorkerFeature>();
  running = false;

  private active?: ActiveRun;
  private readonly pace = new Pace();
  private readonly watches = new Map<number, Watch>();
  private advancing = false;
  private idleTimer?: ReturnType<typeof setTimeout>;
  private sliceQueued = false;

  /** `soon` calls back after the waiting messages, without a timer's delay. */
  constructor(
    readonly refresh: () => void,
    private readonly soon: (callback: () => void) => void,
  ) {}

  get session(): Session | undefined {
    return this.active?.session;
  }

  /** Powers on, paused. */
  async start(circuit: Circuit, options: SessionOptions): Promise<void> {
    this.stop();
    this.adopt(await Session.start(circuit, options));
  }

  /** Continues with an edited circuit. If that has a fatal problem, it rejects and the old session stays. */
  async update(circuit: Circuit): Promise<void> {
    const { active, running } = this;
    if (!active) return;
    this.running = false;
    this.adopt(await active.session.continueWith(circuit), active);
    if (running) this.startRunning();
  }

  resume(): void {
    if (this.running) return;
    this.notify('resuming');
    this.startRunning();
  }

  pause(): void {
    if (this.advancing) this.session?.halt();
    if (!this.running) return;
    this.running = false;
    if (!this.advancing) this.notify('paused');
    this.refresh();
  }

  /** Runs to the next clock edge or delayed change. */
  step(): void {
    const { active } = this;
    if (!active) return;
    this.pause();
    this.notify('resuming');
    const { session, controls } = active;
    const next = session.nextChangeTime() ?? controls.nextDue() ?? session.time;
    this.advance(active, earliest(next, [controls.nextDue()]));
    if (session.time < next) this.advance(active, next);
    this.notify('advanced');
    this.notify('paused');
  }

  stop(): void {
    this.running = false;
    if (!this.active) return;
    this.active = undefined;
    for (const feature of this.features.values()) feature.stopped?.();
  }

  setSpeed(speed: number): void {
    this.pace.speed = speed;
    this.pace.restart(this.session?.time ?? 0n, performance.now());
  }

  work(gesture: Gesture): void {
    if (this.idleTimer !== undefined) this.slice();
    this.active?.controls.apply(gesture);
  }

  watch(id: number, watch: Watch | undefined): void {
    this.active?.trackers.delete(id);
    if (watch) this.watches.set(id, watch);
    else this.watches.delete(id);
  }

  snapshot(): Snapshot | undefined {
    if (this.idleTimer !== undefined) this.slice();
    const { active, running } = this;
    if (!active) return undefined;
    const { session, trackers, problemsSent } = active;
    const changes = new Map<number, Changes>();
    for (const [id, watch] of this.watches) {
      const changed = remembered(trackers, id, () => new ChangeTracker(session, watch)).changes();
      if (changed) changes.set(id, changed);
    }
    const reports = new Map([...this.features].map(([name, feature]) => [name, feature.frame?.(session)]));
    const { problems, time, engineKind: engine, whyNotCompiled, whySlow } = session;
    const same = problems.length === problemsSent?.length && problems.at(-1) === problemsSent.at(-1);
    active.problemsSent = problems;
    const status = { running, time, wall: performance.now(), engine, whyNotCompiled, whySlow };
    return { ...status, problems: same ? undefined : problems, changes, reports };
  }

  private adopt(session: Session, previous?: ActiveRun): void {
    const controls = new ControlDriver(session, () =>
      this.running ? this.pace.span(SHORTEST_PRESS_MS) : 0n,
    );
    this.active = { session, controls, batch: batchLengthFor(session), trackers: new Map() };
    for (const feature of this.features.values()) feature.started?.(session, previous?.session);
    for (const gesture of previous?.controls.waiting() ?? []) controls.apply(gesture);
  }

  private notify(hook: 'resuming' | 'advanced' | 'paused'): void {
    const { session } = this;
    if (session) for (const feature of this.features.values()) feature[hook]?.(session);
  }

  private startRunning(): void {
    if (!this.active) return;
    this.running = true;
    this.pace.restart(this.active.session.time, performance.now());
    this.queueSlice();
  }

  private advance({ session, controls }: ActiveRun, until: Time, mostMilliseconds?: number): void {
    this.advancing = true;
    try {
      session.advance(until, mostMilliseconds);
      controls.applyDue();
    } finally {
      this.advancing = false;
    }
  }

  private queueSlice(): void {
    if (this.sliceQueued) return;
    this.sliceQueued = true;
    this.soon(() => {
      this.sliceQueued = false;
      this.slice();
    });
  }

  private slice(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = undefined;
    if (!this.running || !this.active) return;
    const caughtUp = this.catchUp(this.active);
    this.notify('advanced');
    if (!this.running) this.notify('paused');
    else if (caughtUp) this.idleTimer = setTimeout(() => this.slice(), IDLE_MS);
    else this.queueSlice();
  }

  /** Runs for one slice at most; true if nothing is left to do for now. */
  private catchUp(active: ActiveRun): boolean {
    const { session, controls, batch } = active;
    const began = performance.now();
    const target = this.pace.target(session.time, began);
    for (let now = began; this.running && now - began < SLICE_MS;) {
      const next = session.nextEventTime();
      const reach = next === undefined ? target : next + batch.length;
      const atFullSpeed = next !== undefined && this.pace.speed === Infinity;
      const until = earliest(reach, [atFullSpeed ? undefined : target, controls.nextDue()]);
      // A batch that was quick may become slow at any moment, as when it needs the event engine.
      this.advance(active, until, SLICE_MS);
      if (!atFullSpeed && session.time >= target) return true;
      const before = now;
      now = performance.now();
      batch.adapt(now - before, until === reach);
    }
    return false;
  }
}
