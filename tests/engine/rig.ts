import type { Bits } from '../../src/base/bits.ts';
import { bitsOf } from '../../src/base/bits.ts';
import { forEachWord } from '../../src/base/runs.ts';
import type { EngineState, Fault } from '../../src/engine/engine.ts';
import { EventEngine } from '../../src/engine/event/event-engine.ts';
import { type BuildOptions, CellBuilder } from '../../src/netlist/builder.ts';
import type { Bus } from '../../src/netlist/cells.ts';

export const NS = 1000n;

/** Builds cells by hand, with gates that have a delay when timed, and runs them on the event engine. */
export class Rig extends CellBuilder {
  readonly faults: Fault[] = [];
  readonly sampled: number[] = [];
  engine!: EventEngine;
  built!: ReturnType<CellBuilder['finish']>;

  constructor(options: BuildOptions = {}) {
    super(options);
  }

  get codes() {
    return this.faults.map(({ code }) => code);
  }

  slow(bus: Bus) {
    return this.delay(bus, 10n * NS);
  }

  nand(...inputs: Bus[]) {
    return this.slow(this.gate('and', inputs, true));
  }

  /** The output of a circuit that reads its own output. */
  feedback(width: number, make: (wire: Bus) => Bus) {
    const wire = this.wire(width);
    this.drive(wire, make(wire));
    return wire;
  }

  nandLatch(setLow: Bus, resetLow: Bus) {
    const [q, qn] = [this.wire(1), this.wire(1)];
    this.drive(q, this.nand(setLow, qn));
    this.drive(qn, this.nand(resetLow, q));
    return { q, qn };
  }

  gatedLatch(d: Bus, enable: Bus) {
    const setLow = this.nand(d, enable);
    return this.nandLatch(setLow, this.nand(setLow, enable));
  }

  masterSlave(d: Bus, clock: Bus) {
    return this.gatedLatch(this.gatedLatch(d, this.nand(clock)).q, clock);
  }

  start(state?: EngineState) {
    this.built ??= this.finish();
    const listener = {
      fault: (fault: Fault) => this.faults.push(fault),
      samples: (_cell: number, runs: Uint32Array) => forEachWord(runs, (word) => this.sampled.push(word)),
    };
    this.engine = new EventEngine(this.built.netlist, listener, state);
    return this.engine;
  }

  nets(bus: Bus) {
    return bus.map((net) => this.built.netOf[net]);
  }

  /** The buses' values, with spaces between. */
  show(...buses: Bus[]) {
    return buses.map((bus) => this.engine.read(this.nets(bus))).join(' ');
  }

  /** Changes some inputs together, and lets a microsecond pass if the circuit is timed. */
  put(...changes: [Bus, Bits | number | bigint][]) {
    const { cells, timed } = this.built.netlist;
    for (const [bus, value] of changes) {
      const cell = cells.findIndex(({ out }) => out[0] === this.nets(bus)[0]);
      this.engine.write(cell, typeof value === 'string' ? value : bitsOf(value, bus.length));
    }
    this.engine.advance(this.engine.time + (timed ? 1000n * NS : 0n));
  }

  pulse(clock: Bus) {
    this.put([clock, 1]);
    this.put([clock, 0]);
  }

  /** Collects `[nanoseconds, value]` for each change from now on. */
  record(bus: Bus, grain?: 'instant' | 'round') {
    const changes: [number, Bits][] = [];
    this.engine.watch(
      this.nets(bus),
      () => changes.push([Number(this.engine.time / NS), this.show(bus)]),
      grain,
    );
    return changes;
  }
}
