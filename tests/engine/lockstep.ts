import { expect } from 'vitest';
import { times } from '../../src/base/lists.ts';
import { forEachWord } from '../../src/base/runs.ts';
import { SwitchingEngine } from '../../src/engine/compiled/switching-engine.ts';
import type { Engine, EngineListener } from '../../src/engine/engine.ts';
import { EventEngine } from '../../src/engine/event/event-engine.ts';
import type { Bus, Netlist } from '../../src/netlist/cells.ts';

/** An engine, and all that it has reported. */
class RecordedEngine {
  readonly engine: Engine;
  faults: string[] = [];
  samples: Record<number, number[]> = {};
  changes: Record<string, string[]> = {};

  constructor(start: (listener: EngineListener) => Engine) {
    this.engine = start({
      fault: ({ code, cells, nets, time }) => this.faults.push(`${code} ${cells.toSorted()} ${nets} ${time}`),
      samples: (cell, runs) => {
        const taken = (this.samples[cell] ??= []);
        forEachWord(runs, (word) => taken.push(word));
      },
    });
  }

  takeReports() {
    const reports = { faults: this.faults.sort(), samples: this.samples, changes: this.changes };
    [this.faults, this.samples, this.changes] = [[], {}, {}];
    return reports;
  }
}

/** Both engines on one netlist, given the same calls and compared after every step. */
export class Lockstep {
  readonly reference: RecordedEngine;
  readonly compiled: RecordedEngine;
  private readonly everyNet: Bus;

  constructor(
    readonly netlist: Netlist,
    firstSampleGap?: number,
    returnsAtOnce?: boolean,
  ) {
    this.everyNet = times(netlist.netCount, (net) => net);
    this.reference = new RecordedEngine((listener) => new EventEngine(netlist, listener));
    this.compiled = new RecordedEngine((listener) => {
      const started = SwitchingEngine.start(netlist, listener, {
        compilesAtOnce: true,
        firstSampleGap,
        returnsAtOnce,
      });
      if (typeof started === 'string') throw new Error(started);
      return started;
    });
    this.compare('power-on');
  }

  get time() {
    return this.reference.engine.time;
  }

  step(what: string, act: (engine: Engine) => unknown) {
    const [expected, actual] = [this.reference, this.compiled].map(({ engine }) => act(engine));
    if (actual !== expected) expect(actual, what).toEqual(expected);
    this.compare(what);
  }

  /** Returns a function that stops watching. */
  watch(name: string, bus: Bus, grain: 'instant' | 'round', halts = false) {
    const stops = [this.reference, this.compiled].map((recorded) => {
      const { engine } = recorded;
      const note = () => {
        (recorded.changes[name] ??= []).push(`${engine.time} ${engine.read(bus)}`);
        if (halts) engine.halt();
      };
      return engine.watch(bus, note, grain);
    });
    return () => stops.forEach((stop) => stop());
  }

  private compare(what: string) {
    const [expected, actual] = [this.reference, this.compiled].map((recorded) => {
      const { engine } = recorded;
      const words = this.netlist.memories.map(({ addressWidth }, memory) =>
        times(Math.min(2 ** addressWidth, 16), (address) => engine.readWord(memory, address)).join(),
      );
      return {
        clock: `${engine.time} ${engine.nextEventTime()}`,
        nets: engine.read(this.everyNet),
        words,
        ...recorded.takeReports(),
      };
    });
    if (JSON.stringify(actual) === JSON.stringify(expected)) return;
    const wrong = this.netlist.cells.flatMap(({ kind, out }, index) => {
      const [right, got] = [this.reference, this.compiled].map(({ engine }) => engine.read(out));
      return right === got ? [] : [`${kind} ${index} is ${got}, not ${right}`];
    });
    expect(wrong.slice(0, 5), `${what} at ${this.time}`).toEqual([]);
    expect(actual, `${what} at ${this.time}`).toEqual(expected);
  }
}
