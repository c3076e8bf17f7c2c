import type { Bits } from '../base/bits.ts';
import { times } from '../base/lists.ts';
import type { Problem } from '../base/problems.ts';
import { type ExactTime, isShorter, type Time } from '../base/time.ts';
import type { Circuit } from '../document/circuit.ts';
import type { Design } from '../elaborate/design.ts';
import { elaborate, type ElaborateOptions } from '../elaborate/elaborate.ts';
import type { Engine, EngineChoice, EngineListener, EngineState, Fault } from '../engine/engine.ts';
import { startEngine } from '../engine/start.ts';
import type { Bus } from '../netlist/cells.ts';
import type { Device } from '../parts/device.ts';
import { carryOver } from './carry-over.ts';
import { Devices, type DeviceState } from './devices.ts';
import { describeFault } from './faults.ts';
import { PartIndex, type RunningPart } from './part-index.ts';

export interface SessionOptions extends ElaborateOptions {
  readonly engine?: EngineChoice;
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
  readonly faults: ReadonlyMap<string, Problem>;
}

const MOST_FAULTS = 200;

function subscribe<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A running circuit: its design, an engine and the devices. `Simulation`, the command and the page drive one. */
export class Session {
  readonly parts: PartIndex;
  /** The period of the fastest clock, if there is a clock. */
  readonly fastestPeriod: ExactTime | undefined;

  /** The real time that `advance` has taken in all, which is what a replay would take. */
  busyMilliseconds = 0;

  private readonly devices: Devices;
  private faults = new Map<string, Problem>();
  private readonly problemListeners = new Set<(problem: Problem) => void>();
  private readonly stimulusListeners = new Set<(stimuli: readonly Stimulus[]) => void>();
  /** Where the engine is heading, while it advances. */
  private target: Time | undefined;
  private halted = false;

  private constructor(
    readonly design: Design,
    readonly engine: Engine,
    readonly options: SessionOptions,
  ) {
    this.parts = new PartIndex(design);
    this.devices = new Devices(design, this.parts, engine, (time) => {
      if (this.target !== undefined && time < this.target) engine.halt();
    });
    for (const cell of design.netlist.cells) {
      if (cell.kind !== 'clock') continue;
      if (!this.fastestPeriod || isShorter(cell.period, this.fastestPeriod)) this.fastestPeriod = cell.period;
    }
  }

  /** Powers on and settles; rejects with a `CircuitError` if the circuit has no meaning. */
  static async start(circuit: Circuit, options: SessionOptions = {}): Promise<Session> {
    return Session.startDesign(elaborate(circuit, options), options);
  }

  static async startDesign(
    design: Design,
    options: SessionOptions = {},
    state?: EngineState,
  ): Promise<Session> {
    const early: Fault[] = [];
    const listener: EngineListener = { fault: (fault) => early.push(fault), samples: () => undefined };
    const relay: EngineListener = {
      fault: (fault) => listener.fault(fault),
      samples: (cell, words) => listener.samples(cell, words),
    };
    const engine = await startEngine(design.netlist, options.engine ?? 'auto', relay, state);
    const session = new Session(design, engine, options);
    listener.fault = (fault) => session.record(fault);
    listener.samples = (cell, words) => session.devices.takeSamples(cell, words);
    early.forEach(listener.fault);
    return session;
  }

  /** A session of an edited circuit that goes on from this one: storage that is still there keeps its state. */
  async continueWith(circuit: Circuit): Promise<Session> {
    const design = elaborate(circuit, this.options);
    const { engine, devices } = this.save();
    const next = await Session.startDesign(
      design,
      this.options,
      carryOver(engine, this.design.netlist, design.netlist),
    );
    const infoAt = (session: Session, path: readonly string[]): unknown =>
      session.parts.at(path)?.planned.info;
    next.devices.restore(devices.filter(({ path }) => infoAt(this, path) === infoAt(next, path)));
    return next;
  }

  get time(): Time {
    return this.engine.time;
  }

  /** The design's problems, then what has gone wrong in the run so far. */
  get problems(): Problem[] {
    return [...this.design.problems, ...this.faults.values()];
  }

  read(bus: Bus): Bits {
    return this.engine.read(bus);
  }

  deviceOf(part: RunningPart): Device | undefined {
    return this.devices.of(part);
  }

  /** For each digit of a 7-segment display, a way to read its lit segments; none for any other part. */
  digitsOf(part: RunningPart): (() => string)[] {
    const device = this.devices.of(part);
    const count = device?.segments ? Number(part.planned.info.settings.digits ?? 1) : 0;
    return times(count, (digit) => () => device?.segments?.(digit) ?? '');
  }

  /** What the part's `face` is to show now. */
  look(path: readonly string[]): string | undefined {
    const part = this.parts.at(path);
    return part && this.devices.of(part)?.look?.();
  }

  /** Applies them together and settles the present instant. One for a part that cannot take it is dropped. */
  apply(...stimuli: Stimulus[]): void {
    for (const listener of this.stimulusListeners) listener(stimuli);
    for (const stimulus of stimuli) {
      const part = this.parts.at(stimulus.path);
      if (part) this.stimulate(part, stimulus);
    }
    this.engine.settle();
  }

  /** Runs up to and including `until`; false if `halt` stopped it on the way. */
  advance(until: Time): boolean {
    const { engine, devices } = this;
    this.halted = false;
    for (;;) {
      const wake = devices.nextWake();
      if (wake !== undefined && wake <= engine.time) {
        devices.wakeThoseDue();
        engine.settle();
      } else if (this.halted || engine.time >= until) {
        if (!this.halted) engine.settle();
        return !this.halted;
      } else {
        this.target = wake !== undefined && wake < until ? wake : until;
        const began = performance.now();
        engine.advance(this.target);
        this.busyMilliseconds += performance.now() - began;
        this.target = undefined;
      }
    }
  }

  /** For watchers and listeners: makes `advance` return once the present instant has settled. */
  halt(): void {
    this.halted = true;
    if (this.target !== undefined) this.engine.halt();
  }

  /** When something next happens by itself: a clock edge, a delayed change or a device's turn. */
  nextEventTime(): Time | undefined {
    const [event, wake] = [this.engine.nextEventTime(), this.devices.nextWake()];
    return event === undefined || (wake !== undefined && wake < event) ? wake : event;
  }

  onProblem(listener: (problem: Problem) => void): () => void {
    return subscribe(this.problemListeners, listener);
  }

  /** Hears of each `apply` before it takes effect. */
  onStimuli(listener: (stimuli: readonly Stimulus[]) => void): () => void {
    return subscribe(this.stimulusListeners, listener);
  }

  save(): SessionState {
    this.engine.settle();
    return { engine: this.engine.save(), devices: this.devices.save(), faults: new Map(this.faults) };
  }

  restore(state: SessionState): void {
    this.faults = new Map(state.faults);
    this.engine.restore(state.engine);
    this.devices.restore(state.devices);
  }

  private stimulate(part: RunningPart, stimulus: Stimulus): void {
    if (stimulus.kind === 'key') {
      this.devices.of(part)?.key?.(stimulus.code, stimulus.down);
    } else if (stimulus.kind === 'set') {
      const cell = part.cells.get('value');
      if (cell !== undefined && this.parts.outputOf(cell).length === stimulus.bits.length)
        this.engine.write(cell, stimulus.bits);
    } else {
      const [memory] = part.memories.values();
      if (memory !== undefined) this.engine.writeWord(memory, stimulus.address, stimulus.value);
    }
  }

  private record(fault: Fault): void {
    const key = `${fault.code} ${fault.cells[0]}`;
    if (this.faults.has(key) || this.faults.size >= MOST_FAULTS) return;
    const problem = describeFault(this.design, fault, (bus) => /[^z]/.test(this.engine.read(bus)));
    this.faults.set(key, problem);
    for (const listener of this.problemListeners) listener(problem);
  }
}
