import { type Bits, bitsOf, isKnown, numberOf } from '../../base/bits.ts';
import { remembered, times } from '../../base/lists.ts';
import { thrownBy } from '../../base/problems.ts';
import { type Position, TextError, type Token } from '../../base/syntax.ts';
import { counted } from '../../base/words.ts';
import { hasRole } from '../../document/circuit.ts';
import type { Bus } from '../../netlist/cells.ts';
import { mix } from '../../netlist/seed.ts';
import type { RunningPart } from '../../simulation/part-index.ts';
import type { Session, Stimulus } from '../../simulation/session.ts';
import { atPosition, type Failure } from './failure.ts';
import { shiftedRight, type TableValue, tableValue } from '../table/arithmetic.ts';
import { evaluate, type TableScope } from '../table/expression.ts';
import type { CountedLoop, PlainRow, Row, TableStatement, Table, WhileLoop } from '../table/parse.ts';
import { isInValue, plainValue, type RowValue } from '../table/plain-values.ts';
import { type InputColumn, TableDriver } from './table-driver.ts';
import { applyPreset, inputNamed, observedBus, plainName } from './table-signals.ts';

interface OutputColumn {
  readonly index: number;
  readonly name: string;
  /** Undefined for a column that the table declares. */
  readonly bus: Bus | undefined;
  read(): Bits;
}

/** Is told each change of the inputs and each check, with loops and expressions already evaluated. */
export interface TableObserver {
  drive(stimuli: readonly Stimulus[]): void;
  expect(name: string, bits: Bits, line: number): void;
}

/** A row with X on inputs counts once for each combination. */
export interface RowCount {
  readonly right: number;
  readonly run: number;
  /** The table could not be run to its end, after a row had already failed. */
  readonly stopped: boolean;
}

/** Further wrong rows are only counted. */
const MOST_FAILURES = 20;
const MOST_DONT_CARES = 24;

/** Bit `index` of a number, in two's complement. */
function bitAt(value: TableValue, index: number): number {
  return typeof value === 'number' ? shiftedRight(value, index) & 1 : Number((value >> BigInt(index)) & 1n);
}

function shown(bits: Bits): string {
  return isKnown(bits) ? String(numberOf(bits)) : bits.replace(/^(.)\1+$/, '$1').toUpperCase();
}

class TableRun implements TableScope {
  readonly failures: Failure[] = [];
  readonly rows = { right: 0, run: 0, stopped: false };
  /** By column. */
  readonly warnings = new Map<number, string>();
  variables: (TableValue | undefined)[];
  private readonly inputs: InputColumn[] = [];
  private readonly outputs: OutputColumn[] = [];
  /** The place of each of `inputs`. */
  private readonly allInputs: readonly number[];
  private readonly driver: TableDriver;
  private readonly buses = new Map<string, Bus>();
  private randomCount = 0n;
  /** By column. One that the table declares is 64 bits wide. */
  private readonly widths: number[] = [];
  /** The present row, by column. */
  private readonly values: RowValue[];
  /** A row of 1s and a row of 0s. */
  private readonly pulse: readonly (readonly RowValue[])[];

  constructor(
    private readonly session: Session,
    private readonly table: Table,
    private readonly observer?: TableObserver,
  ) {
    const { inputs, outputs } = this;
    table.header.forEach((token, index) => this.addColumn(token, index));
    if (inputs.length === 0 || outputs.length === 0) {
      throw new TextError(table.header[0], 'the header needs at least one input and one output.');
    }
    // Inputs marked X count up in the sheet's order, clocks last.
    const { parts } = session.design.top.sheet;
    const rank = ({ path }: InputColumn): number => {
      const { part } = (session.partAt(path) as RunningPart).planned;
      return parts.indexOf(part) + (hasRole(part, 'clock') ? parts.length : 0);
    };
    inputs.sort((a, b) => rank(a) - rank(b));
    this.allInputs = [...inputs.keys()];
    this.values = table.header.map(() => 0);
    this.pulse = [1, 0].map((level) => table.header.map(() => level));
    this.variables = times(table.nameCount, () => undefined);
    this.driver = new TableDriver(
      session,
      inputs,
      outputs.map(({ bus }) => bus),
      observer && ((stimuli) => observer.drive(stimuli)),
    );
  }

  signal(name: Token): TableValue {
    const bits = this.driver.read(this.busNamed(name, this.table.signalNamed?.(name.text) ?? name.text));
    const value = numberOf(bits.replaceAll('z', '0'));
    if (value === undefined)
      throw new TextError(name, `"${name.text}" is ${shown(bits)}, so it cannot be calculated with.`);
    return tableValue(value);
  }

  random(bound: bigint): bigint {
    return mix(this.randomCount++) % bound;
  }

  run(): void {
    const { session, table } = this;
    for (const preset of table.presets) atPosition(preset.name, () => applyPreset(session, preset));
    this.driver.change([], [], table.header[0]);
    const fault = thrownBy(TextError, () => this.runBlock(table.body));
    this.driver.catchUp();
    if (fault && this.failures.length === 0) throw fault;
    if (fault) this.rows.stopped = true;
    if (this.rows.run === 0) throw new TextError(table.header[0], 'the table ran no row.');
  }

  private busNamed(position: Position, name: string): Bus {
    return remembered(this.buses, name, () => atPosition(position, () => observedBus(this.session, name)));
  }

  private addColumn(token: Token, index: number): void {
    const name = plainName(this.session, token.text);
    const declared = this.table.declared.get(name);
    const part = declared ? undefined : inputNamed(this.session, name);
    if (declared) {
      this.outputs.push({ index, name, bus: undefined, read: () => bitsOf(evaluate(declared, this), 64) });
      this.widths.push(64);
    } else if (part?.input) {
      this.inputs.push({ index, path: part.path, cell: part.input.cell, bus: part.input.bus });
      this.widths.push(part.input.bus.length);
    } else {
      const bus = this.busNamed(token, name);
      this.outputs.push({ index, name, bus, read: () => this.driver.read(bus) });
      this.widths.push(bus.length);
    }
  }

  private get hasTooManyFailures(): boolean {
    return this.failures.length >= MOST_FAILURES;
  }

  private runBlock(body: readonly TableStatement[]): void {
    for (let at = 0; at < body.length && !this.rows.stopped; at++) {
      const statement = body[at];
      if (statement.kind === 'let') this.variables[statement.variable] = evaluate(statement.value, this);
      else if (statement.kind === 'plain' || statement.kind === 'row') this.runRow(statement);
      else if (statement.kind === 'resetRandom') this.randomCount = 0n;
      else if (statement.kind === 'while') this.runWhile(statement);
      else this.runLoop(statement);
    }
  }

  private runWhile({ condition, body }: WhileLoop): void {
    // A wrong circuit may never end the loop.
    while (!this.rows.stopped && evaluate(condition, this) !== 0) {
      if (this.hasTooManyFailures) this.rows.stopped = true;
      this.runBlock(body);
    }
  }

  /** What a loop assigns lasts only until its end. */
  private runLoop({ variable, count, body }: CountedLoop): void {
    const outer = this.variables;
    this.variables = [...outer];
    for (let round = 0; round < count && !this.rows.stopped; round++) {
      this.variables[variable] = round;
      this.runBlock(body);
    }
    this.variables = outer;
  }

  private fits(literal: TableValue, column: number): boolean {
    const width = this.widths[column];
    const above =
      typeof literal === 'number' ? shiftedRight(literal, width) : Number(literal >> BigInt(width));
    return above === 0 || above === -1;
  }

  /**
   * An expression is cut to its column's width, but to expect a plain number that does not fit is a mistake.
   * On an input it is cut with a warning, since Digital's own tests rely on that.
   */
  private reportTooWide(literal: TableValue, column: number, position: Position): void {
    if (this.warnings.has(column)) return;
    const [{ text }, bits] = [this.table.header[column], counted(this.widths[column], 'bit')];
    const mistake = new TextError(position, `${literal} does not fit in "${text}", which is ${bits} wide.`);
    if (!this.inputs.some(({ index }) => index === column)) throw mistake;
    this.warnings.set(column, `${mistake.message} Its upper bits were dropped.`);
  }

  /** Fills in `values`. True if one of them is a mark. */
  private readPlainRow({ source, line }: PlainRow): boolean {
    const { values } = this;
    let hasMarks = false;
    for (let at = 0, column = 0; column < values.length; at++) {
      const start = at;
      while (at < source.length && isInValue(source.charCodeAt(at))) at++;
      if (at === start) continue;
      const value = plainValue(source, start, at);
      if (typeof value === 'string') hasMarks = true;
      else if (!this.fits(value, column)) this.reportTooWide(value, column, { line, column: start + 1 });
      values[column++] = value;
    }
    return hasMarks;
  }

  /** Like `readPlainRow`. */
  private evaluateRow({ entries }: Row): boolean {
    const { values } = this;
    let hasMarks = false;
    for (let at = 0, column = 0; at < entries.length; at++) {
      const entry = entries[at];
      if ('mark' in entry) {
        values[column++] = entry.mark;
        hasMarks = true;
        continue;
      }
      const { bits, literal } = entry;
      if (literal !== undefined && !this.fits(literal, column)) this.reportTooWide(literal, column, entry);
      const value = evaluate(entry.value, this);
      if (bits === undefined) values[column++] = value;
      else for (let bit = bits - 1; bit >= 0; bit--) values[column++] = bitAt(value, bit);
    }
    return hasMarks;
  }

  private runRow(row: Extract<TableStatement, { kind: 'plain' | 'row' }>): void {
    const hasMarks = row.kind === 'plain' ? this.readPlainRow(row) : this.evaluateRow(row);
    if (hasMarks) return this.runMarkedRow(row);
    this.driver.change(this.allInputs, this.values, row);
    this.compare(row);
  }

  private runMarkedRow(row: Position): void {
    const { values, inputs, allInputs, driver } = this;
    const dontCares = inputs.filter(({ index }) => values[index] === 'X');
    if (dontCares.length > MOST_DONT_CARES)
      throw new TextError(row, `a row may have X on ${MOST_DONT_CARES} inputs at most.`);
    const pulsed = allInputs.filter((place) => values[inputs[place].index] === 'C');
    const steady = allInputs.filter((place) => !pulsed.includes(place));
    for (let count = 0; count < 1 << dontCares.length; count++) {
      dontCares.forEach(({ index }, place) => (values[index] = (count >> place) & 1));
      driver.change(steady, values, row);
      if (pulsed.length > 0) for (const levels of this.pulse) driver.change(pulsed, levels, row);
      this.compare(row);
    }
  }

  private compare(row: Position): void {
    const { outputs, values, driver } = this;
    let isRight = true;
    for (let place = 0; place < outputs.length; place++) {
      const value = values[outputs[place].index];
      if (typeof value === 'string' ? value === 'X' : driver.surelyHolds(place, value)) continue;
      if (!this.check(outputs[place], value, row)) isRight = false;
    }
    if (isRight) this.rows.right++;
    this.rows.run++;
  }

  private check({ name, read }: OutputColumn, value: RowValue, row: Position): boolean {
    const bits = read();
    const wanted = typeof value !== 'string' ? bitsOf(value, bits.length) : value;
    const holds = value === 'Z' ? bits.includes('z') : bits === wanted;
    const missed = typeof value !== 'string' ? wanted : 'z'.repeat(bits.length);
    this.observer?.expect(name, holds ? bits : missed, row.line);
    if (holds || this.hasTooManyFailures) return holds;
    // A failure tells its time, which only running the delays can give.
    this.driver.catchUp();
    const [expected, actual] = [typeof value !== 'string' ? shown(wanted) : value, shown(bits)];
    const inputs = this.inputs.map(
      ({ index }) => [this.table.header[index].text, String(this.values[index])] as const,
    );
    const given = inputs.map((input) => input.join(' = '));
    this.failures.push({
      position: { line: row.line, column: row.column },
      message: `expected ${name} = ${expected}, but it was ${actual} (with ${given.join(', ')}).`,
      time: this.session.time,
      names: [...this.inputs.map(({ path }) => path.join('/')), name],
      expected,
      actual,
      inputs,
    });
    return false;
  }
}

/** Runs a table on a fresh session with manual clocks; throws a `TextError` where it cannot go on. */
export function runTable(
  session: Session,
  table: Table,
  observer?: TableObserver,
): { failures: Failure[]; rows: RowCount; warnings: string[] } {
  const run = new TableRun(session, table, observer);
  run.run();
  return { failures: run.failures, rows: run.rows, warnings: [...run.warnings.values()] };
}
