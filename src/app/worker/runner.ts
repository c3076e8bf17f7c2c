import { remembered } from '../../base/lists.ts';
import type { Problem } from '../../base/problems.ts';
import { floorTime, type Time } from '../../base/time.ts';
import type { Circuit } from '../../document/circuit.ts';
import { Session, type SessionOptions } from '../../simulation/session.ts';
import type { WorkerFeature, WorkerHost } from './feature.ts';
import { Hands } from './hands.ts';
import { Pace, Stride } from './pace.ts';
import type { Changes, Gesture, Snapshot, Watch } from './protocol.ts';
import { Watcher } from './watcher.ts';

/** Messages from the page wait no longer than about this. */
const SLICE_MS = 5;
/** Snapshots drive a run that keeps up; this does while the page is hidden. */
const REST_MS = 40;
const SHORTEST_PRESS_MS = 50;
const NANOSECOND = 1000n;
/** In a timed circuit a ring oscillator may start at any moment, so its strides stay short. */
const LONGEST_TIMED_STRIDE = 100_000n * NANOSECOND;
const MOST_PERIODS_IN_A_STRIDE = 1n << 18n;

/** All that lasts as long as one session. */
interface Live {
  readonly session: Session;
  readonly hands: Hands;
  readonly stride: Stride;
  readonly watchers: Map<number, Watcher>;
  problemsTold?: readonly Problem[];
}

function earliest(time: Time, ...others: (Time | undefined)[]): Time {
  return others.reduce<Time>((first, other) => (other !== undefined && other < first ? other : first), time);
}

function strideFor({ fastestPeriod, design }: Session): Stride {
  if (design.netlist.timed || !fastestPeriod) return new Stride(NANOSECOND, LONGEST_TIMED_STRIDE);
  const period = floorTime(fastestPeriod) + 1n;
  return new Stride(period, period * MOST_PERIODS_IN_A_STRIDE);
}

/** Runs a circuit in step with the wall clock, in slices between which it hears the page. */
export class Runner implements WorkerHost {
  readonly features = new Map<string, WorkerFeature>();
  running = false;

  private live?: Live;
  private readonly pace = new Pace();
  private readonly watches = new Map<number, Watch>();
  private advancing = false;
  private rest?: ReturnType<typeof setTimeout>;
  private sliceQueued = false;

  /** `soon` calls back after the waiting messages, without a timer's delay. */
  constructor(
    readonly refresh: () => void,
    private readonly soon: (callback: () => void) => void,
  ) {}

  get session(): Session | undefined {
    return this.live?.session;
  }

  /** Powers on, paused. */
  async start(circuit: Circuit, options: SessionOptions): Promise<void> {
    this.stop();
    this.adopt(await Session.start(circuit, options));
  }

  /** Goes on with an edited circuit; if that has no meaning, it rejects and the old session stays. */
  async update(circuit: Circuit): Promise<void> {
    const { live, running } = this;
    if (!live) return;
    this.running = false;
    this.adopt(await live.session.continueWith(circuit), live);
    if (running) this.runOn();
  }

  resume(): void {
    if (this.running) return;
    this.tell('resuming');
    this.runOn();
  }

  pause(): void {
    if (this.advancing) this.session?.halt();
    if (!this.running) return;
    this.running = false;
    if (!this.advancing) this.tell('paused');
    this.refresh();
  }

  /** Runs to the next clock edge or delayed change. */
  step(): void {
    const { live } = this;
    if (!live) return;
    this.pause();
    this.tell('resuming');
    const { session, hands } = live;
    const next = session.engine.nextEventTime() ?? hands.nextDue() ?? session.time;
    this.advance(live, earliest(next, hands.nextDue()));
    if (session.time < next) this.advance(live, next);
    this.tell('advanced');
    this.tell('paused');
  }

  stop(): void {
    this.running = false;
    if (!this.live) return;
    this.live = undefined;
    for (const feature of this.features.values()) feature.stopped?.();
  }

  setSpeed(speed: number): void {
    this.pace.speed = speed;
    this.pace.restart(this.session?.time ?? 0n, performance.now());
  }

  work(gesture: Gesture): void {
    if (this.rest !== undefined) this.slice();
    this.live?.hands.work(gesture);
  }

  watch(id: number, watch: Watch | undefined): void {
    this.live?.watchers.delete(id);
    if (watch) this.watches.set(id, watch);
    else this.watches.delete(id);
  }

  snapshot(): Snapshot | undefined {
    if (this.rest !== undefined) this.slice();
    const { live, running } = this;
    if (!live) return undefined;
    const { session, watchers, problemsTold } = live;
    const changes = new Map<number, Changes>();
    for (const [id, watch] of this.watches) {
      const changed = remembered(watchers, id, () => new Watcher(session, watch)).changes();
      if (changed) changes.set(id, changed);
    }
    const reports = new Map([...this.features].map(([name, feature]) => [name, feature.frame?.(session)]));
    const { problems, time, engine } = session;
    const same = problems.length === problemsTold?.length && problems.at(-1) === problemsTold.at(-1);
    live.problemsTold = problems;
    const { kind, whyNotCompiled } = engine;
    return {
      running,
      time,
      wall: performance.now(),
      engine: kind,
      whyNotCompiled,
      problems: same ? undefined : problems,
      changes,
      reports,
    };
  }

  private adopt(session: Session, previous?: Live): void {
    const hands = new Hands(session, () => (this.running ? this.pace.span(SHORTEST_PRESS_MS) : 0n));
    this.live = { session, hands, stride: strideFor(session), watchers: new Map() };
    for (const feature of this.features.values()) feature.started?.(session, previous?.session);
    for (const gesture of previous?.hands.waiting() ?? []) hands.work(gesture);
  }

  private tell(hook: 'resuming' | 'advanced' | 'paused'): void {
    const { session } = this;
    if (session) for (const feature of this.features.values()) feature[hook]?.(session);
  }

  private runOn(): void {
    if (!this.live) return;
    this.running = true;
    this.pace.restart(this.live.session.time, performance.now());
    this.queueSlice();
  }

  private advance({ session, hands }: Live, until: Time): void {
    this.advancing = true;
    try {
      session.advance(until);
      hands.workThoseDue();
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
    clearTimeout(this.rest);
    this.rest = undefined;
    if (!this.running || !this.live) return;
    const caughtUp = this.catchUp(this.live);
    this.tell('advanced');
    if (!this.running) this.tell('paused');
    else if (caughtUp) this.rest = setTimeout(() => this.slice(), REST_MS);
    else this.queueSlice();
  }

  /** Runs for one slice at most; true if nothing is left to do for now. */
  private catchUp(live: Live): boolean {
    const { session, hands, stride } = live;
    const began = performance.now();
    const target = this.pace.target(session.time, began);
    for (let now = began; this.running && now - began < SLICE_MS;) {
      const next = session.nextEventTime();
      const reach = next === undefined ? target : next + stride.length;
      const flatOut = next !== undefined && this.pace.speed === Infinity;
      const until = earliest(reach, flatOut ? undefined : target, hands.nextDue());
      this.advance(live, until);
      if (!flatOut && session.time >= target) return true;
      const before = now;
      now = performance.now();
      stride.took(now - before, until === reach);
    }
    return false;
  }
}
