import { numberOf } from '../base/bits.ts';
import { CircuitError } from '../base/problems.ts';
import {
  addTimes,
  DURATION_EXAMPLES,
  type ExactTime,
  floorTime,
  parseDuration,
  scaleTime,
  secondsOf,
  wholeTime,
} from '../base/time.ts';
import type { Circuit } from '../document/circuit.ts';
import { checkUnlessRead } from '../document/provenance.ts';
import type { Frame } from '../parts/device.ts';
import { busNamed, deviceNamed, setting } from './names.ts';
import { Session } from './session.ts';

export interface SimulationOptions {
  /** `'auto'` unless given. Asking for `'compiled'` where it cannot serve rejects, with the reason. */
  readonly engine?: 'auto' | 'event' | 'compiled';
  /** Fixes every random source; 1 unless given. */
  readonly seed?: number;
}

const WIDEST_NUMBER = 32;

/**
 * A circuit, running. A name is the id of an input or output, else a net of the main sheet; `U1/next` reaches
 * into a subcircuit. An unknown name throws.
 */
export class Simulation {
  readonly #session: Session;
  /** Finer than the engine's picoseconds, so that ticks never drift from their clock. */
  #now: ExactTime = wholeTime(0n);

  private constructor(session: Session) {
    this.#session = session;
  }

  /** Powers on and settles. It refuses only what has no meaning, such as widths that disagree. */
  static async start(
    circuit: Circuit,
    { engine = 'auto', seed = 1 }: SimulationOptions = {},
  ): Promise<Simulation> {
    if (!['auto', 'event', 'compiled'].includes(engine)) {
      throw new CircuitError(`the engine must be "auto", "event" or "compiled", not "${engine}".`);
    }
    if (!Number.isSafeInteger(seed)) throw new CircuitError(`the seed must be a whole number, not ${seed}.`);
    checkUnlessRead(circuit);
    return new Simulation(await Session.start(circuit, { engine, seed }));
  }

  /** Simulated seconds. */
  get time(): number {
    return secondsOf(this.#session.time);
  }

  /** The engine at work. */
  get engine(): 'event' | 'compiled' {
    return this.#session.engine.kind;
  }

  /** What has gone wrong so far. */
  get problems(): { code: string; message: string }[] {
    return this.#session.problems.map(({ code, message }) => ({ code, message }));
  }

  /** Sets an input, switch or button. No time passes. */
  set(id: string, value: number | bigint): void {
    if (typeof value !== 'bigint' && !Number.isSafeInteger(value)) {
      throw new CircuitError(`"${id}" takes a whole number (a bigint from 2^53 up), not ${value}.`);
    }
    this.#session.apply(setting(this.#session, id, BigInt(value)));
  }

  /** A number up to 32 bits, a bigint above. Throws if a bit is X or Z. */
  get(name: string): number | bigint {
    const bits = this.bits(name);
    const value = numberOf(bits);
    if (value === undefined)
      throw new CircuitError(`"${name}" is ${bits}, which is no number: it has an X or Z bit.`);
    return bits.length <= WIDEST_NUMBER ? Number(value) : value;
  }

  /** The value as text, highest bit first: `'01xz'`. */
  bits(name: string): string {
    return this.#session.read(busNamed(this.#session.design.top, name));
  }

  /** Advances by a duration such as `'50ms'`; an edge exactly at the end is included. */
  run(duration: string): void {
    const span = typeof duration === 'string' ? parseDuration(duration) : undefined;
    if (span === undefined)
      throw new CircuitError(`${JSON.stringify(duration)} is not ${DURATION_EXAMPLES}.`);
    this.#advance(wholeTime(span));
  }

  /** Advances by `n` periods of the fastest clock. */
  tick(n = 1): void {
    const period = this.#session.fastestPeriod;
    if (!period) throw new CircuitError('the circuit has no clock to tick.');
    if (!Number.isSafeInteger(n) || n < 0) throw new CircuitError(`cannot tick ${n} times.`);
    this.#advance(scaleTime(period, BigInt(n)));
  }

  /** Whether an LED is lit. */
  lit(id: string): boolean {
    return deviceNamed(this.#session, id, 'lit').device.lit();
  }

  /** The lit segments in order, such as `'bc'`; for a multiplexed display, what the eye saw in the last 20 ms. */
  segments(id: string, digit = 0): string {
    return deviceNamed(this.#session, id, 'segments').device.segments(digit);
  }

  /** A monitor's last whole picture; black, with a count of 0, before the first. */
  frame(id: string): Frame {
    const { width, height, rgba, count } = deviceNamed(this.#session, id, 'frame').device.frame();
    return { width, height, rgba: rgba.slice(), count };
  }

  /** Presses or releases a key on a keyboard part; `code` is as in `KeyboardEvent.code`. */
  key(id: string, code: string, down: boolean): void {
    this.#session.apply({ kind: 'key', path: deviceNamed(this.#session, id, 'key').part.path, code, down });
  }

  #advance(span: ExactTime): void {
    this.#now = addTimes(this.#now, span);
    this.#session.advance(floorTime(this.#now));
  }
}
