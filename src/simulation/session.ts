import type { Bits } from '../base/bits.ts';
import type { Problem } from '../base/problems.ts';
import { earliest, type ExactTime, isShorter, type Time } from '../base/time.ts';
import type { Circuit } from '../document/circuit.ts';
import type { Design } from '../elaborate/design.ts';
import { elaborate, type ElaborateOptions } from '../elaborate/elaborate.ts';
import type {
  Engine,
  EngineChoice,
  EngineKind,
  EngineListener,
  EngineState,
  Fault,
  Forecast,
  InputSweep,
} from '../engine/engine.ts';
import { startEngine } from '../engine/start.ts';
import type { Bus } from '../netlist/cells.ts';
import type { Device } from '../parts/device.ts';
import { Capacitors, type CapacitorStates } from './capacitors/capacitors.ts';
import { carryOver } from './carry-over.ts';
import { Devices, type DeviceState } from './devices.ts';
import { describeFault } from './faults.ts';
import { PartIndex, type RunningPart } from './part-index.ts';

export interface SessionOptions extends ElaborateOptions {
  readonly engine?: EngineChoice;
  /** The inputs will change so often that `auto` should compile at once. */
  readonly isLongRun?: boolean;
}

/** Something that the user does to the part at `path`. Replaying these at their times repeats a run. */
export type Stimulus = { readonly path: readonly string[] } & (
  | { readonly kind: 'set'; readonly bits: Bits }
  | { readonly kind: 'key'; readonly code: string; readonly down: boolean }
  | { readonly kind: 'word'; readonly address: number; readonly value: bigint }
);

export interface SessionState {
  readonly engine: EngineState;
  readonly devices: readonly DeviceState[];
  readonly capacitors: CapacitorStates;
  readonly faults: ReadonlyMap<string, Problem>;
}

const MOST_FAULTS = 200;
const MOST_INSTANTS_TO_STABLE = 100_000;

function subscribe<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A running circuit: its design, an engine and the devices. `Simulation`, the command and the page drive one. */
export class Session {
  /** The period of the fastest clock, if there is a clock. */
  readonly fastestPeriod: ExactTime | undefined;

  private readonly parts: PartIndex;
  private readonly devices: Devices;
  private faults = new Map<string, Problem>();
  private readonly problemListeners = new Set<(problem: Problem) => void>();
  private readonly stimulusListeners = new Set<(stimuli: readonly Stimulus[]) => void>();
  /** The time up to which the engine is running, while it runs. */
  private target: Time | undefined;
  private halted = false;
  /** In wall time. */
  private deadline = Infinity;
  /** `stepRound` has begun an instant, and more rounds follow in it. */
  private isBetweenRounds = false;
  private busy = 0;

  private constructor(
    readonly design: Design,
    private readonly engine: Engine,
    private readonly capacitors: Capacitors,
    private readonly options: SessionOptions,
  ) {
    this.parts = new PartIndex(design);
    this.devices = new Devices(design, this.parts, engine, (time) => {
      if (this.target !== undefined && time < this.target) engine.halt();
    });
    capacitors.disturbed = () => void (this.target !== undefined && engine.halt());
    capacitors.report = (key, problem) => this.add(key, problem);
    for (const cell of design.netlist.cells) {
      if (cell.kind !== 'clock') continue;
      if (!this.fastestPeriod || isShorter(cell.period, this.fastestPeriod)) this.fastestPeriod = cell.period;
    }
  }

  /** Powers on and settles; rejects with a `CircuitError` if the circuit has a fatal problem. */
  static async start(circuit: Circuit, options: SessionOptions = {}): Promise<Session> {
    return Session.startDesign(elaborate(circuit, options), options);
  }

  static async startDesign(
    design: Design,
    options: SessionOptions = {},
    state?: EngineState,
    charges?: CapacitorStates,
  ): Promise<Session> {
    // Faults at power-on arrive before the session exists, so they are held until it does.
    const early: Fault[] = [];
    let session: Session | undefined = undefined;
    const listener: EngineListener = {
      fault: (fault) => (session ? session.record(fault) : void early.push(fault)),
      samples: (cell, runs) => session?.devices.takeSamples(cell, runs),
      progress: () => session?.haltIfLate(),
    };
    const engine = await startEngine(
      design.netlist,
      options.engine ?? 'auto',
      listener,
      state,
      options.isLongRun,
    );
    const capacitors = new Capacitors(design, engine);
    capacitors.start(state, charges, () => (early.length = 0));
    session = new Session(design, engine, capacitors, options);
    for (const fault of early) session.record(fault);
    session.settle();
    return session;
  }

  /** Starts a session of an edited circuit at the present time. Storage that is still there keeps its state. */
  async continueWith(circuit: Circuit): Promise<Session> {
    const design = elaborate(circuit, this.options);
    const { engine, devices, capacitors } = this.save();
    const state = carryOver(engine, this.design.netlist, design.netlist);
    const next = await Session.startDesign(design, this.options, state, capacitors);
    const infoAt = (session: Session, path: readonly string[]): unknown => session.partAt(path)?.planned.info;
    next.devices.restore(devices.filter(({ path }) => infoAt(this, path) === infoAt(next, path)));
    return next;
  }

  get time(): Time {
    return this.engine.time;
  }

  get seed(): number {
    return this.options.seed ?? 1;
  }

  /** The engine at work, which may change during a run. */
  get engineKind(): EngineKind {
    return this.engine.kind;
  }

  get whySlow(): string | undefined {
    return this.whyNotCompiled ?? this.engine.whySlow;
  }

  get whyNotCompiled(): string | undefined {
    return this.engine.whyNotCompiled;
  }

  /** What the last `apply` will come to, if that is known without running its delays, and no device or capacitor acts first. */
  get forecast(): Forecast | undefined {
    const { forecast } = this.engine;
    if (!forecast || this.devices.nextWake() !== undefined) return undefined;
    const crossing = this.capacitors.nextWake();
    return crossing === undefined || crossing > forecast.time ? forecast : undefined;
  }

  /** The wall time that `advance` has taken in all. */
  get busyMilliseconds(): number {
    return this.busy;
  }

  /** The design's problems, then what has gone wrong in the run so far. */
  get problems(): Problem[] {
    return [...this.design.problems, ...this.faults.values()];
  }

  /** The devices of every instance. */
  get allDevices(): Device[] {
    return this.devices.all;
  }

  read(bus: Bus): Bits {
    return this.engine.read(bus);
  }

  /** One word of a part's memory; undefined if the part has no memory. */
  readWord({ memory }: RunningPart, address: number): Bits | undefined {
    return memory && this.engine.readWord(memory.index, address);
  }

  /** Calls back when the bus has changed, and returns the function that stops it; see `Engine.watch`. */
  watch(bus: Bus, changed: () => void, grain?: 'instant' | 'round'): () => void {
    return this.engine.watch(bus, changed, grain);
  }

  /** `path` is the subcircuits' ids, then the part's own. Asking twice gives the same object. */
  partAt(path: readonly string[]): RunningPart | undefined {
    return this.parts.at(path);
  }

  /** Overwrites a register, a latch or an input cell. It takes effect at the next `apply` or `advance`. */
  preset(cell: number, bits: Bits): void {
    this.engine.write(cell, bits);
  }

  /** See `Engine.sweep`. There is none while a device or a capacitor waits for its time, or a listener for stimuli. */
  sweep(inputs: readonly Bus[], outputs: readonly Bus[]): InputSweep | undefined {
    const isAwaited = (this.devices.nextWake() ?? this.capacitors.nextWake()) !== undefined;
    return isAwaited || this.stimulusListeners.size > 0 ? undefined : this.engine.sweep?.(inputs, outputs);
  }

  /** Like `preset`, for one word of a part's memory. */
  presetWord({ memory }: RunningPart, address: number, value: bigint): void {
    if (memory) this.engine.writeWord(memory.index, address, value);
  }

  /** Applies the stimuli together and settles the present instant. A stimulus that its part cannot take is dropped. */
  apply(...stimuli: Stimulus[]): void {
    for (const listener of this.stimulusListeners) listener(stimuli);
    for (const stimulus of stimuli) {
      const part = this.parts.at(stimulus.path);
      if (!part) continue;
      const { device, input } = part;
      if (stimulus.kind === 'key') device?.key?.(stimulus.code, stimulus.down);
      else if (stimulus.kind === 'word') this.presetWord(part, stimulus.address, stimulus.value);
      else if (input?.bus.length === stimulus.bits.length) this.preset(input.cell, stimulus.bits);
    }
    this.settle();
  }

  /** Runs up to and including `until`; false if it stopped on the way, for `halt` or after about `mostMilliseconds`. */
  advance(until: Time, mostMilliseconds = Infinity): boolean {
    const { engine, devices, capacitors } = this;
    const began = performance.now();
    this.halted = this.isBetweenRounds = false;
    this.deadline = began + mostMilliseconds;
    for (;;) {
      const [device, capacitor] = [devices.nextWake(), capacitors.nextWake()];
      const wake = capacitor === undefined ? device : earliest(capacitor, [device]);
      if (wake !== undefined && wake <= engine.time) {
        devices.wakeDue();
        this.settle();
      } else if (this.halted || engine.time >= until) {
        if (!this.halted) this.settle();
        this.busy += performance.now() - began;
        return !this.halted;
      } else {
        this.target = wake !== undefined && wake < until ? wake : until;
        engine.advance(this.target);
        this.target = undefined;
      }
    }
  }

  /** Runs a circuit without clocks until its delays have run out; false if it keeps changing. It waits for no capacitor. */
  runUntilStable(): boolean {
    for (let instants = 0; instants < MOST_INSTANTS_TO_STABLE; instants++) {
      const next = earliest(this.engine.nextEventTime(), [this.devices.nextWake()]);
      if (next === undefined) return true;
      this.advance(next);
    }
    return false;
  }

  /** Runs one round of gate evaluations; see `Engine.stepRound`. */
  stepRound(): void {
    const wake = this.isBetweenRounds ? undefined : this.capacitors.nextWake();
    if (wake !== undefined && wake === this.nextChangeTime()) this.advance(wake);
    else this.isBetweenRounds = this.engine.stepRound();
  }

  /** For watchers and listeners: makes `advance` return once the present instant has settled. */
  halt(): void {
    this.halted = true;
    if (this.target !== undefined) this.engine.halt();
  }

  /** When the next clock edge or delayed change is due, or a capacitor crosses a threshold. */
  nextChangeTime(): Time | undefined {
    return earliest(this.engine.nextEventTime(), [this.capacitors.nextWake()]);
  }

  /** Like `nextChangeTime`, but a device that has asked to be woken counts too. */
  nextEventTime(): Time | undefined {
    return earliest(this.nextChangeTime(), [this.devices.nextWake()]);
  }

  onProblem(listener: (problem: Problem) => void): () => void {
    return subscribe(this.problemListeners, listener);
  }

  /** The listener is called at each `apply`, before the stimuli take effect. */
  onStimuli(listener: (stimuli: readonly Stimulus[]) => void): () => void {
    return subscribe(this.stimulusListeners, listener);
  }

  save(): SessionState {
    this.settle();
    return {
      engine: this.engine.save(),
      devices: this.devices.save(),
      capacitors: this.capacitors.save(),
      faults: new Map(this.faults),
    };
  }

  restore(state: SessionState): void {
    this.faults = new Map(state.faults);
    this.engine.restore(state.engine);
    this.devices.restore(state.devices);
    this.capacitors.restore(state.capacitors);
  }

  private haltIfLate(): void {
    if (this.deadline < Infinity && performance.now() > this.deadline) this.halt();
  }

  /** Finishes the present instant, and all that the capacitors do without time passing. */
  private settle(): void {
    this.isBetweenRounds = false;
    do this.engine.settle();
    while (this.capacitors.update());
  }

  private record(fault: Fault): void {
    if (this.faults.size < MOST_FAULTS)
      this.add(...describeFault(this.design, fault, (bus) => this.engine.read(bus)));
  }

  private add(key: string, problem: Problem): void {
    if (this.faults.has(key)) return;
    this.faults.set(key, problem);
    for (const listener of this.problemListeners) listener(problem);
  }
}
