import type { Remote } from 'comlink';
import { CircuitError, messageOf, type Problem } from '../../base/problems.ts';
import { secondsOf, type Time } from '../../base/time.ts';
import { type Circuit, findSheet } from '../../document/circuit.ts';
import type { EngineChoice, EngineKind } from '../../engine/engine.ts';
import type { Editor } from '../editor.svelte.ts';
import { type Changes, type Gesture, type Snapshot, STALE, type Watch } from '../worker/protocol.ts';
import { Listeners } from './listeners.ts';
import { Interrupted } from './remote.ts';
import type { SimulationCalls } from '../worker/simulation.worker.ts';
import { latestOnly } from './latest-only.ts';
import { sameLogic } from './logic.ts';
import { HeldReason } from './held-reason.ts';
import { Service } from './service.ts';

type SimulatorCall = (calls: Remote<SimulationCalls>) => Promise<unknown>;

const SEEDS = 1_000_000;
const SPEED_WINDOW_MS = 750;
/** A Worker that does not answer Stop within this is ended. */
const STOP_TIMEOUT_MS = 3000;

/** The run, as the page sees it. */
export class Run extends Service {
  state = $state<'stopped' | 'running' | 'paused'>('stopped');
  /** Whether it is running or paused. */
  readonly live = $derived(this.state !== 'stopped');
  time = $state.raw<Time>(0n);
  /** Simulated seconds in a real one, as wanted (Infinity for no limit) and as reached. */
  speed = $state(1);
  reached = $state<number>();
  /** Of this run or the last one; and the one that the user has fixed for the next. */
  seed = $state<number>();
  keptSeed = $state<number>();
  engineChoice = $state<EngineChoice>('auto');
  engine = $state<EngineKind>();
  whyNotCompiled = $state<string>();
  whySlow = $state<string>();
  problems = $state.raw<readonly Problem[]>([]);
  /** Why the circuit cannot start, or cannot go on since the last edit. */
  refusal = $state<string>();

  /** Whether an edit of the logic is held back, since the run was rewound when it was made. */
  editWaits = $state(false);
  /** Tells of the end of each run. */
  readonly ends = new Listeners();

  /** The sheet that runs, if the main sheet does not use it. Its index finds it after a rename. */
  private top = $state.raw<{ readonly name: string; readonly index: number; readonly opened: number }>();
  /** The circuit with the sheet that runs, or would run, as its main sheet. Paths of instances start there. */
  readonly circuit: Circuit = $derived(this.fromTop(this.editor.doc.circuit));
  /** What the Worker was given last. */
  private sent?: Circuit;
  private isRewound = $state(false);
  private dismissOffer?: () => void;

  private readonly watches = new Map<number, { watch: Watch; changed: (changes: Changes) => void }>();
  private watchCount = 0;
  private readonly reports = new Listeners<[name: string, report: unknown]>();
  /** Counts what the user has asked for, so that answers from before the last request are known. */
  private requests = 0;
  private polling = false;
  private heldReason = new HeldReason();
  private stale = false;
  private updating = false;

  private measured?: { readonly wall: number; readonly time: Time };

  /** Whether it shows an earlier moment than it has reached. Whatever changes the run then discards the later ones. */
  get rewound(): boolean {
    return this.isRewound;
  }

  set rewound(rewound: boolean) {
    if (this.isRewound && !rewound) this.dismissOffer?.();
    this.isRewound = rewound;
  }

  async play(): Promise<void> {
    if (this.editWaits) await this.leaveRewind();
    if (this.state !== 'running') await this.request('running', (calls) => calls.resume(this.speed));
  }

  /** Runs from power-on. If the main sheet does not use the sheet in view, that is the one that runs. */
  async restart(): Promise<void> {
    this.stop();
    await this.play();
  }

  /** From a stop, it powers on and waits. */
  async pause(): Promise<void> {
    await this.request('paused', (calls) => calls.pause());
  }

  async step(): Promise<void> {
    if (this.editWaits) await this.leaveRewind();
    await this.request('paused', (calls) => calls.step());
  }

  stop(): void {
    const wasLive = this.live;
    this.reset();
    if (!wasLive) return;
    const timeout = setTimeout(() => this.live || this.editor.simulator.end(), STOP_TIMEOUT_MS);
    void this.send((calls) => calls.stop()).then(() => clearTimeout(timeout));
  }

  /** Runs again from power-on, with the seed of the last run. */
  async repeat(): Promise<void> {
    this.stop();
    await this.request('running', (calls) => calls.resume(this.speed), this.seed);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.state === 'running') void this.request('running', (calls) => calls.resume(speed));
  }

  work(gesture: Gesture): void {
    if (!this.live) return;
    if (!this.rewound) return void this.send((calls) => calls.work(gesture));
    if ('down' in gesture && !gesture.down) return;
    this.dismissOffer = this.editor.toasts.show(
      'The run is rewound, so its controls are locked. Going on replaces what came after.',
      {
        action: { title: 'Go on from here', run: () => this.leaveRewindAndWork(gesture) },
      },
    );
  }

  /** Gives up the moments after this one, and takes any edit that was waiting for that. */
  async leaveRewind(): Promise<void> {
    const { rewound, editWaits } = this;
    this.editWaits = false;
    if (editWaits) await this.followEdit();
    else if (rewound) await this.editor.analyser.api.branch();
    this.rewound = false;
  }

  /** With the sheet that runs as its main sheet. */
  fromTop(circuit: Circuit): Circuit {
    const { top } = this;
    if (top?.opened !== this.editor.doc.opened) return circuit;
    const sheet = findSheet(circuit, top.name) ?? circuit.sheets[top.index];
    return sheet
      ? { ...circuit, sheets: [sheet, ...circuit.sheets.filter((other) => other !== sheet)] }
      : circuit;
  }

  /** Calls back with everything at first, and then with what changes, in this run and later ones. */
  watch(watch: Watch, changed: (changes: Changes) => void): () => void {
    const id = this.watchCount++;
    this.watches.set(id, { watch, changed });
    void this.send((calls) => calls.watch(id, watch));
    return () => {
      this.watches.delete(id);
      void this.send((calls) => calls.watch(id, undefined));
    };
  }

  /** Hears what the `frame` hook of `features/NAME/worker.ts` gives. */
  onReport<Report>(name: string, listener: (report: Report) => void): () => void {
    return this.reports.add((from, report) => from === name && listener(report as Report));
  }

  /** Takes a snapshot for the next picture. */
  refresh(): void {
    this.stale = true;
    if (!this.polling) void this.poll();
  }

  constructor(editor: Editor) {
    super(editor);
    const { doc, simulator } = editor;
    doc.subscribe((change) => {
      if (change !== 'open') return;
      this.stop();
      this.speed = 1;
    });
    doc.logicEdits.add(() => this.takeEdit());
    simulator.messages.add((message) => message === STALE && this.refresh());
    simulator.crashes.add((message) => this.crashed(message));
  }

  private async leaveRewindAndWork(gesture: Gesture): Promise<void> {
    await this.leaveRewind();
    // A button or key was released before the user agreed, so it is not pressed now.
    if (!('down' in gesture)) this.work(gesture);
  }

  private takeEdit(): void {
    const { sent, circuit } = this;
    const isTopGone =
      this.top &&
      sent &&
      circuit.sheets.length < sent.sheets.length &&
      !findSheet(circuit, sent.sheets[0].name);
    if (isTopGone) this.stop();
    else if (this.rewound || this.editWaits) this.editWaits = !sent || !sameLogic(sent, circuit);
    else void this.followEdit();
  }

  private reset(): void {
    if (this.live) this.ends.emit();
    this.top = undefined;
    this.rewound = this.editWaits = false;
    this.requests++;
    this.state = 'stopped';
    this.time = 0n;
    this.problems = [];
    this.reached = this.engine = this.whyNotCompiled = this.whySlow = this.refusal = undefined;
    this.heldReason = new HeldReason();
  }

  private crashed(message: string): void {
    this.reset();
    this.editor.toasts.show(`The simulator crashed (${message}). Your circuit is unharmed.`, {
      tone: 'bad',
      sticky: true,
      action: { title: 'Start again', run: () => this.play() },
    });
  }

  /** Calls the Worker, and draws what came of it. It resolves to the message of a refusal, if there is one. */
  private async send(use: SimulatorCall): Promise<string | undefined> {
    try {
      await this.editor.simulator.call(use);
      this.refresh();
    } catch (error) {
      if (error instanceof CircuitError) return error.message;
      if (error instanceof Interrupted) return undefined;
      this.editor.simulator.end();
      this.crashed(messageOf(error));
    }
    return undefined;
  }

  private async request(
    state: 'running' | 'paused',
    use: SimulatorCall,
    seed = this.keptSeed,
  ): Promise<void> {
    const starting = this.live ? undefined : this.powerOn(seed);
    this.requests++;
    this.state = state;
    if (state === 'running') this.rewound = false;
    this.measured = this.reached = undefined;
    // The Worker takes calls in turn, so this one need not wait for the start.
    await Promise.all([starting, this.refusal === undefined && this.send(use)]);
  }

  private async powerOn(seed = 1 + Math.floor(Math.random() * (SEEDS - 1))): Promise<void> {
    this.seed = seed;
    this.refusal = undefined;
    for (const [id, { watch }] of this.watches) void this.send((calls) => calls.watch(id, watch));
    const { doc, view } = this.editor;
    const { opened } = doc;
    // A source file is placed nowhere either, but it is the sheets made from it that run.
    if (!view.path && view.kind !== 'code')
      this.top = { name: view.sheet.name, index: doc.circuit.sheets.indexOf(view.sheet), opened };
    const circuit = (this.sent = this.circuit);
    const refusal = await this.send((calls) => calls.start(circuit, { seed, engine: this.engineChoice }));
    if (refusal === undefined || opened !== this.editor.doc.opened) return;
    this.reset();
    this.refusal = refusal;
  }

  /** If an edit leaves the circuit unable to run, the run waits until a later edit corrects that. */
  private readonly followEdit = latestOnly(async () => {
    if (!this.live) return void (this.refusal = undefined);
    const circuit = (this.sent = this.circuit);
    this.updating = true;
    this.requests++;
    const refusal = await this.send((calls) => calls.update(circuit));
    this.updating = false;
    const mended = this.refusal !== undefined && refusal === undefined;
    this.requests++;
    if (this.live) this.refusal = refusal;
    if (mended) this.setSpeed(this.speed);
  });

  private async poll(): Promise<void> {
    const { platform, simulator } = this.editor;
    this.polling = true;
    // An effect that caused this must not come to depend on the run.
    await Promise.resolve();
    while (this.live && (this.stale || (this.state === 'running' && !this.refusal))) {
      this.stale = false;
      const { requests } = this;
      const nextPicture = platform.nextFrame();
      const snapshot = await simulator
        .call((calls) => calls.snapshot())
        .catch((error: unknown) => {
          if (error instanceof Interrupted) return;
          simulator.end();
          this.crashed(messageOf(error));
        });
      if (snapshot && this.live) this.show(snapshot, requests === this.requests);
      await nextPicture;
    }
    this.polling = false;
  }

  private show(snapshot: Snapshot, current: boolean): void {
    const { running, time, problems } = snapshot;
    if (current && !running && !this.updating && this.refusal === undefined) this.state = 'paused';
    this.time = time;
    this.engine = snapshot.engine;
    this.whyNotCompiled = snapshot.whyNotCompiled;
    this.whySlow = this.heldReason.after(snapshot);
    if (problems) this.problems = problems;
    if (running) this.measureSpeed(snapshot);
    else this.measured = this.reached = undefined;
    for (const [id, changes] of snapshot.changes) this.watches.get(id)?.changed(changes);
    for (const [name, report] of snapshot.reports) if (report !== undefined) this.reports.emit(name, report);
  }

  private measureSpeed({ time, wall }: Snapshot): void {
    const from = (this.measured ??= { wall, time });
    if (wall - from.wall < SPEED_WINDOW_MS) return;
    this.reached = (secondsOf(time - from.time) * 1000) / (wall - from.wall);
    this.measured = { wall, time };
  }
}
