import { type Bits, bitsOf } from '../../base/bits.ts';
import { type Position, TextError } from '../../base/syntax.ts';
import type { Time } from '../../base/time.ts';
import { type Forecast, type InputSweep, MOST_SWEEP_BITS } from '../../engine/engine.ts';
import type { Bus } from '../../netlist/cells.ts';
import type { Session, Stimulus } from '../../simulation/session.ts';
import type { TableValue } from '../table/arithmetic.ts';
import type { RowValue } from '../table/plain-values.ts';

export interface InputColumn {
  /** Its place in the header. */
  readonly index: number;
  readonly path: readonly string[];
  readonly cell: number;
  readonly bus: Bus;
}

/** Each change of the inputs begins at a multiple of this time, so that rows lie side by side in a waveform. */
const ROW_INTERVAL: Time = 1_000_000n;
/** So many changes are made in the ordinary way before a sweep is tried, or tried again. */
const CHANGES_BEFORE_SWEEP = 16;

function lowWord(value: TableValue): number {
  return typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(MOST_SWEEP_BITS, value));
}

function bitsFor(value: RowValue, { length }: Bus): Bits {
  return typeof value === 'string' ? 'z'.repeat(length) : bitsOf(value, length);
}

/**
 * Changes a table's inputs and lets the circuit come to rest, in the quickest of three ways: in a sweep, by a forecast,
 * or by running its delays. They give the same values at the same times.
 */
export class TableDriver {
  /** The forecast of the last change, while that is read in place of running its delays. */
  private forecast: Forecast | undefined;
  private sweep: InputSweep | undefined;
  /** When the sweep's first step counts as made, and how many it has taken. */
  private sweepStart: Time = 0n;
  private steps = 0;
  private changesUntilSweep = CHANGES_BEFORE_SWEEP;
  /** The last step: which inputs it changed, and to what. */
  private places: readonly number[] = [];
  private readonly words: Int32Array;
  /** By the output's place: its place among those that a sweep reads, or -1. */
  private readonly swept: readonly number[];
  private readonly sweptBuses: Bus[] = [];

  /** With `onChange`, every delay is run. An output without a bus is worked out by the table itself. */
  constructor(
    private readonly session: Session,
    private readonly inputs: readonly InputColumn[],
    outputs: readonly (Bus | undefined)[],
    private readonly onChange?: (stimuli: readonly Stimulus[]) => void,
  ) {
    this.words = new Int32Array(inputs.length);
    this.swept = outputs.map((bus) =>
      bus && bus.length <= MOST_SWEEP_BITS ? this.sweptBuses.push(bus) - 1 : -1,
    );
    const isRepeated = new Set(inputs.map(({ cell }) => cell)).size < inputs.length;
    if (onChange || isRepeated || inputs.some(({ bus }) => bus.length > MOST_SWEEP_BITS))
      this.changesUntilSweep = Infinity;
  }

  read(bus: Bus): Bits {
    return (this.forecast ?? this.session).read(bus);
  }

  /** A quick test of an output. If it says no, only `read` can tell. */
  surelyHolds(output: number, value: TableValue): boolean {
    const place = this.swept[output];
    if (!this.sweep || place < 0) return false;
    const unused = MOST_SWEEP_BITS - this.sweptBuses[place].length;
    return this.sweep.read(place) === (((lowWord(value) << unused) >>> unused) | 0);
  }

  /** Gives the inputs at these places the values of their columns. */
  change(places: readonly number[], values: readonly RowValue[], row: Position): void {
    if (places.length === 0) return this.changeNothing(row);
    if (this.sweep && this.step(this.sweep, places, values)) return;
    const { session } = this;
    session.advance(this.endSweep() ?? this.nextRowTime());
    this.changesUntilSweep--;
    if (this.changesUntilSweep < 0 && this.beginSweep(places, values)) return;
    this.write(places, (place) => values[this.inputs[place].index]);
    const forecast = this.onChange ? undefined : session.forecast;
    this.forecast = forecast && forecast.time - session.time < ROW_INTERVAL ? forecast : undefined;
    if (!this.forecast) this.runDelays(row);
  }

  /** Brings the session to the time at which the last change has come to rest. */
  catchUp(): void {
    const { session, sweep, places, words } = this;
    const isAhead = this.forecast !== undefined || (sweep !== undefined && sweep.longestPath > 0n);
    if (sweep) {
      if (isAhead) sweep.takeBack();
      session.advance((this.endSweep() as Time) - ROW_INTERVAL);
      if (isAhead) this.write(places, (_, at) => words[at]);
    }
    if (isAhead) session.runUntilStable();
    this.forecast = undefined;
  }

  private changeNothing(row: Position): void {
    if (this.forecast || this.sweep) return;
    this.write([], () => 0);
    this.runDelays(row);
  }

  private runDelays(row: Position): void {
    if (!this.session.runUntilStable())
      throw new TextError(row, 'the circuit oscillates and does not come to rest.');
  }

  private nextRowTime(): Time {
    return (this.session.time / ROW_INTERVAL + 1n) * ROW_INTERVAL;
  }

  private write(places: readonly number[], valueOf: (place: number, at: number) => RowValue): void {
    const { session, inputs } = this;
    const bits = places.map((place, at) => bitsFor(valueOf(place, at), inputs[place].bus));
    this.onChange?.(places.map((place, at) => ({ kind: 'set', path: inputs[place].path, bits: bits[at] })));
    places.forEach((place, at) => session.preset(inputs[place].cell, bits[at]));
    session.apply();
  }

  private beginSweep(places: readonly number[], values: readonly RowValue[]): boolean {
    const { session, inputs } = this;
    const buses = inputs.map(({ bus }) => bus);
    const sweep = session.sweep(buses, this.sweptBuses);
    [this.sweepStart, this.steps, this.changesUntilSweep] = [session.time, 0, CHANGES_BEFORE_SWEEP];
    if (!sweep || sweep.longestPath >= ROW_INTERVAL || !this.step(sweep, places, values)) return false;
    [this.sweep, this.forecast] = [sweep, undefined];
    return true;
  }

  /** Gives the time at which its next step would have come. */
  private endSweep(): Time | undefined {
    if (!this.sweep) return undefined;
    this.sweep = undefined;
    return this.sweepStart + BigInt(this.steps) * ROW_INTERVAL;
  }

  private step(sweep: InputSweep, places: readonly number[], values: readonly RowValue[]): boolean {
    const { words, inputs } = this;
    for (let at = 0; at < places.length; at++) {
      const value = values[inputs[places[at]].index];
      if (typeof value === 'string') return false;
      words[at] = lowWord(value);
    }
    if (!sweep.step(places, words)) return false;
    this.places = places;
    this.steps++;
    return true;
  }
}
