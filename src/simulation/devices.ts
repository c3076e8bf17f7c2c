import type { Bits } from '../base/bits.ts';
import type { Runs } from '../base/runs.ts';
import { earliest, type Time } from '../base/time.ts';
import type { Design } from '../elaborate/design.ts';
import { isTwoPinLed, LedStrings } from '../elaborate/led-strings.ts';
import type { Engine } from '../engine/engine.ts';
import type { Bus, Net } from '../netlist/cells.ts';
import type { Device, DeviceHost } from '../parts/device.ts';
import type { PartIndex, RunningPart } from './part-index.ts';

export interface DeviceState {
  readonly path: readonly string[];
  readonly saved: unknown;
  readonly wakeAt?: Time;
}

/** The devices of a running circuit, and the times at which they asked to be woken. */
export class Devices {
  private readonly withDevice: RunningPart[] = [];
  private readonly wakes = new Map<RunningPart, Time>();
  private readonly samplers = new Map<number, (runs: Runs) => void>();

  /** `rescheduled` is called whenever a device asks to be woken. */
  constructor(
    private readonly design: Design,
    private readonly parts: PartIndex,
    private readonly engine: Engine,
    private readonly rescheduled: (time: Time) => void,
  ) {
    const strings = LedStrings.of(design.netlist, design.top);
    for (const instance of design.top.withDescendants()) {
      for (const planned of instance.plan.parts) {
        const { part, info } = planned;
        const running = info.definition.device && parts.in(instance, part.id);
        if (!running) continue;
        const host = this.hostFor(running);
        if (strings && isTwoPinLed(planned)) host.read = this.readInString(running, strings);
        running.device = info.definition.device?.(host, info.settings);
        this.withDevice.push(running);
      }
    }
  }

  get all(): Device[] {
    return this.withDevice.flatMap(({ device }) => device ?? []);
  }

  takeSamples(cell: number, runs: Runs): void {
    this.samplers.get(cell)?.(runs);
  }

  nextWake(): Time | undefined {
    return this.wakes.size > 0 ? earliest(undefined, this.wakes.values()) : undefined;
  }

  wakeDue(): void {
    for (const [part, time] of [...this.wakes]) {
      if (time > this.engine.time) continue;
      this.wakes.delete(part);
      part.device?.wake?.();
    }
  }

  save(): DeviceState[] {
    return this.withDevice
      .filter((part) => part.device?.save || this.wakes.has(part))
      .map((part) => ({ path: part.path, saved: part.device?.save?.(), wakeAt: this.wakes.get(part) }));
  }

  restore(states: readonly DeviceState[]): void {
    this.wakes.clear();
    for (const { path, saved, wakeAt } of states) {
      const part = this.parts.at(path);
      if (!part) continue;
      if (wakeAt !== undefined) this.wakes.set(part, wakeAt);
      part.device?.restore?.(saved);
    }
  }

  /** At a joint with another LED, an anode sees a 1 and a cathode a 0 if that end of the string has one. */
  private readInString({ pins }: RunningPart, strings: LedStrings): DeviceHost['read'] {
    const read = (net: Net): Bits => this.engine.read([net]);
    const joints = new Set([...pins.in, ...pins.cathode].filter((net) => strings.isJoint(net)));
    return (pin) => {
      const [net] = pins[pin];
      if (!joints.has(net)) return read(net);
      const [side, level] = pin === 'in' ? (['anode', '1'] as const) : (['cathode', '0'] as const);
      const ends = strings.endsOf(net, side, (control) => read(control) === '1');
      return ends.some((end) => read(end) === level) ? level : 'z';
    };
  }

  private hostFor(part: RunningPart): DeviceHost {
    const { engine } = this;
    const cellNamed = (name: string): number => {
      const cell = part.cells.get(name);
      if (cell === undefined) throw new RangeError(`${part.path.join('/')} has no cell "${name}"`);
      return cell;
    };
    const busOf = (pins: readonly string[]): Bus => pins.flatMap((pin) => part.pins[pin]);
    return {
      get time() {
        return engine.time;
      },
      read: (pin) => engine.read(part.pins[pin]),
      stored: (name) => engine.read(this.design.netlist.cells[cellNamed(name)].out),
      write: (name, bits) => engine.write(cellNamed(name), bits),
      watch: (pins, changed) => void engine.watch(busOf(pins), changed),
      onSamples: (name, take) => void this.samplers.set(cellNamed(name), take),
      wakeAt: (time) => {
        this.wakes.set(part, time);
        this.rescheduled(time);
      },
    };
  }
}
