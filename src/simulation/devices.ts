import type { Time } from '../base/time.ts';
import type { Design } from '../elaborate/design.ts';
import type { Engine } from '../engine/engine.ts';
import type { Device, DeviceHost } from '../parts/device.ts';
import type { PartIndex, RunningPart } from './part-index.ts';

export interface DeviceState {
  readonly path: readonly string[];
  readonly saved: unknown;
  readonly wakeAt?: Time;
}

/** The devices of a running circuit, and the times at which they asked to be woken. */
export class Devices {
  private readonly devices = new Map<RunningPart, Device>();
  private readonly wakes = new Map<RunningPart, Time>();
  private readonly samplers = new Map<number, (words: Uint32Array) => void>();

  /** `rescheduled` is told of each new time to wake at. */
  constructor(
    design: Design,
    private readonly parts: PartIndex,
    private readonly engine: Engine,
    private readonly rescheduled: (time: Time) => void,
  ) {
    for (const instance of design.top.withDescendants()) {
      for (const { part, info } of instance.plan.parts) {
        const running = info.definition.device && parts.in(instance, part.id);
        const device = running && info.definition.device?.(this.hostFor(running), info.settings);
        if (running && device) this.devices.set(running, device);
      }
    }
  }

  of(part: RunningPart): Device | undefined {
    return this.devices.get(part);
  }

  takeSamples(cell: number, words: Uint32Array): void {
    this.samplers.get(cell)?.(words);
  }

  nextWake(): Time | undefined {
    let first: Time | undefined;
    for (const time of this.wakes.values()) if (first === undefined || time < first) first = time;
    return first;
  }

  wakeThoseDue(): void {
    for (const [part, time] of [...this.wakes]) {
      if (time > this.engine.time) continue;
      this.wakes.delete(part);
      this.devices.get(part)?.wake?.();
    }
  }

  save(): DeviceState[] {
    return [...this.devices]
      .filter(([part, device]) => device.save || this.wakes.has(part))
      .map(([part, device]) => ({ path: part.path, saved: device.save?.(), wakeAt: this.wakes.get(part) }));
  }

  restore(states: readonly DeviceState[]): void {
    this.wakes.clear();
    for (const { path, saved, wakeAt } of states) {
      const part = this.parts.at(path);
      if (!part) continue;
      if (wakeAt !== undefined) this.wakes.set(part, wakeAt);
      this.devices.get(part)?.restore?.(saved);
    }
  }

  private hostFor(part: RunningPart): DeviceHost {
    const { engine } = this;
    const cellNamed = (name: string): number => {
      const cell = part.cells.get(name);
      if (cell === undefined) throw new RangeError(`${part.path.join('/')} has no cell "${name}"`);
      return cell;
    };
    return {
      get time() {
        return engine.time;
      },
      read: (pin) => engine.read(part.pins[pin]),
      stored: (name) => engine.read(this.parts.outputOf(cellNamed(name))),
      write: (name, bits) => engine.write(cellNamed(name), bits),
      watch: (pins, changed) =>
        void engine.watch(
          pins.flatMap((pin) => part.pins[pin]),
          changed,
        ),
      onSamples: (name, take) => void this.samplers.set(cellNamed(name), take),
      wakeAt: (time) => {
        this.wakes.set(part, time);
        this.rescheduled(time);
      },
    };
  }
}
