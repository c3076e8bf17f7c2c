import { type Position, TextError, type Token, tryParse } from '../../base/syntax.ts';
import { counted } from '../../base/words.ts';
import type { TableValue } from './arithmetic.ts';
import { evaluate, parseNumberExpression, parseTableExpression, type TableExpression } from './expression.ts';
import { headerOf, PLAIN_ROW, TableCursor, TableNames } from './tokens.ts';

/** High impedance, don't care, or a clock pulse. */
export type TableMark = 'Z' | 'X' | 'C';

/** `bits` spreads one value over that many columns, highest bit first. `literal` is set for a plain number. */
export type RowEntry = Position &
  (
    | { readonly mark: TableMark }
    | { readonly value: TableExpression; readonly bits?: number; readonly literal?: TableValue }
  );

export interface Row extends Position {
  readonly kind: 'row';
  readonly entries: readonly RowEntry[];
}

/** A line of nothing but numbers and marks, one for each column. */
export interface PlainRow extends Position {
  readonly kind: 'plain';
  readonly source: string;
}

/** A variable is known by its number in `TableNames`. */
export interface CountedLoop {
  readonly kind: 'loop';
  readonly variable: number;
  readonly count: number;
  readonly body: readonly TableStatement[];
}

export interface WhileLoop {
  readonly kind: 'while';
  readonly condition: TableExpression;
  readonly body: readonly TableStatement[];
}

export type TableStatement =
  | Row
  | PlainRow
  | CountedLoop
  | WhileLoop
  | { readonly kind: 'let'; readonly variable: number; readonly value: TableExpression }
  | { readonly kind: 'resetRandom' };

/** Applied before the first row, wherever it stands. */
export type Preset =
  | { readonly kind: 'init'; readonly name: Token; readonly value: bigint }
  | { readonly kind: 'memory'; readonly name: Token; readonly address: bigint; readonly value: bigint }
  | { readonly kind: 'program'; readonly name: Token; readonly words: readonly bigint[] };

export interface Table {
  readonly header: readonly Token[];
  readonly body: readonly TableStatement[];
  readonly declared: ReadonlyMap<string, TableExpression>;
  readonly presets: readonly Preset[];
  /** How many names its statements use. */
  readonly nameCount: number;
  /** What the circuit calls a name in an expression, if not the same. */
  readonly signalNamed?: (name: string) => string;
}

const MOST_ROUNDS = 2 ** 24;
const DEEPEST = 100;

function parseHeader(lines: readonly string[]): Token[] {
  const names = headerOf(lines);
  if (names.length === 0) throw new TextError({ line: 1, column: 1 }, 'the test is empty.');
  const seen = new Set<string>();
  const repeated = names.find(({ text }) => seen.has(text) || !seen.add(text));
  if (repeated) throw new TextError(repeated, `"${repeated.text}" stands twice in the header.`);
  return names;
}

class TableParser {
  readonly declared = new Map<string, TableExpression>();
  readonly presets: Preset[] = [];

  constructor(
    private readonly tokens: TableCursor,
    private readonly columns: number,
  ) {}

  /** `open` holds the `loop` and `while` tokens that are still to be ended. */
  block(open: readonly Token[]): TableStatement[] {
    const { tokens } = this;
    const opener = open.at(-1);
    if (opener && open.length > DEEPEST) throw new TextError(opener, 'loops are nested too deeply.');
    const body: TableStatement[] = [];
    for (tokens.skipNewlines(); !tokens.atEnd; tokens.skipNewlines()) {
      if (opener && tokens.take('end')) {
        tokens.expect(opener.text);
        return body;
      }
      const statement = this.statement(open);
      if (statement) body.push(statement);
    }
    if (opener) throw new TextError(opener, `this ${opener.text} has no "end ${opener.text}".`);
    return body;
  }

  private statement(open: readonly Token[]): TableStatement | undefined {
    const { tokens } = this;
    const first = tokens.peek();
    if (first.text === PLAIN_ROW) {
      const { line, column, source } = tokens.next();
      return { kind: 'plain', line, column, source };
    }
    if (tokens.take('repeat')) {
      const count = this.bracketed(() => this.count(MOST_ROUNDS));
      return this.loop('n', count, () => [this.row()]);
    }
    if (tokens.take('loop')) {
      const [{ text }, count] = this.bracketed(
        () => [this.nameBefore(','), this.count(MOST_ROUNDS)] as const,
      );
      return this.loop(text, count, () => this.block([...open, first]));
    }
    if (tokens.take('while')) {
      const condition = this.bracketed(() => parseTableExpression(tokens));
      return { kind: 'while', condition, body: this.block([...open, first]) };
    }
    if (tokens.take('program')) {
      this.presets.push({ kind: 'program', name: first, words: this.bracketed(() => this.words()) });
      return undefined;
    }
    if (!['let', 'resetRandom', 'declare', 'init', 'memory'].includes(first.text)) return this.row();
    const statement = this.simpleStatement(tokens.next().text);
    tokens.expect(';');
    return statement;
  }

  private loop(variable: string, count: number, parseBody: () => TableStatement[]): TableStatement {
    const { names } = this.tokens;
    const outerCount = names.inScope.length;
    names.define(variable);
    const body = parseBody();
    names.inScope.length = outerCount;
    return { kind: 'loop', variable: names.numberOf(variable), count, body };
  }

  private simpleStatement(keyword: string): TableStatement | undefined {
    const { tokens } = this;
    if (keyword === 'resetRandom') return { kind: keyword };
    const name = keyword === 'memory' ? tokens.name() : this.nameBefore('=');
    if (keyword === 'let') {
      const value = parseTableExpression(tokens);
      tokens.names.define(name.text);
      return { kind: keyword, variable: tokens.names.numberOf(name.text), value };
    }
    if (keyword !== 'declare') tokens.names.signals.push(name);
    if (keyword === 'declare') {
      if (this.declared.has(name.text)) throw new TextError(name, `"${name.text}" is declared twice.`);
      this.declared.set(name.text, parseTableExpression(tokens));
    } else if (keyword === 'init') {
      const value = tokens.take('-') ? -tokens.number() : tokens.number();
      this.presets.push({ kind: keyword, name, value });
    } else {
      const address = this.bracketed(() => tokens.number());
      tokens.expect('=');
      this.presets.push({ kind: 'memory', name, address, value: tokens.number() });
    }
    return undefined;
  }

  private row(): Row {
    const { tokens } = this;
    const { line, column } = tokens.peek();
    const entries: RowEntry[] = [];
    while (tokens.peek().kind !== 'newline' && !tokens.atEnd) entries.push(this.entry());
    const filled = entries.reduce((sum, entry) => sum + ('bits' in entry ? (entry.bits ?? 1) : 1), 0);
    if (filled === this.columns) return { kind: 'row', line, column, entries };
    throw new TextError(
      { line, column },
      `this row has ${counted(filled, 'value')}, but the header has ${counted(this.columns, 'name')}.`,
    );
  }

  private entry(): RowEntry {
    const { tokens } = this;
    const { line, column, kind, text } = tokens.peek();
    if (kind === 'number') {
      const value = parseNumberExpression(tokens);
      return { line, column, value, literal: value.value };
    }
    if (text === '(') return { line, column, value: this.bracketed(() => parseTableExpression(tokens)) };
    if (/^[XZC]$/i.test(text)) return { line, column, mark: tokens.next().text.toUpperCase() as TableMark };
    if (!tokens.take('bits')) throw tokens.unexpected('a number, X, Z, C or an expression in brackets');
    return this.bracketed(() => {
      const bits = this.count(64);
      tokens.expect(',');
      return { line, column, bits, value: parseTableExpression(tokens) };
    });
  }

  private words(): bigint[] {
    const { tokens } = this;
    const words: bigint[] = [];
    do {
      tokens.skipNewlines();
      words.push(tokens.number());
      tokens.skipNewlines();
    } while (tokens.take(','));
    return words;
  }

  private count(most: number): number {
    const start = this.tokens.peek();
    const refuse = (at: Position): never => {
      throw new TextError(at, 'a count must be fixed: it cannot use a variable or chance.');
    };
    const count = evaluate(parseTableExpression(this.tokens), {
      variables: [],
      signal: refuse,
      random: () => refuse(start),
    });
    if (count >= 0 && count <= most) return Number(count);
    throw new TextError(start, `this count is ${count}, but it must be from 0 to ${most}.`);
  }

  private nameBefore(symbol: string): Token {
    const name = this.tokens.name();
    this.tokens.expect(symbol);
    return name;
  }

  private bracketed<T>(parse: () => T): T {
    this.tokens.expect('(');
    const inside = parse();
    this.tokens.expect(')');
    return inside;
  }
}

/** Reads a table in Digital's test language; throws a `TextError`. */
export function parseTable(lines: readonly string[]): Table {
  const header = parseHeader(lines);
  const tokens = new TableCursor(lines, header[0].line + 1, lines.length, new TableNames(), header.length);
  const parser = new TableParser(tokens, header.length);
  const body = parser.block([]);
  return { header, body, declared: parser.declared, presets: parser.presets, nameCount: tokens.names.count };
}

/** How many rows some statements run, without those of `while` loops and those that an X on an input adds. */
export function leastRows(body: readonly TableStatement[]): number {
  let rows = 0;
  for (const statement of body) {
    if (statement.kind === 'loop') rows += statement.count * leastRows(statement.body);
    else if (statement.kind === 'row' || statement.kind === 'plain') rows++;
  }
  return rows;
}

/** Where a table names parts and nets. A table with a mistake is read line by line, each as far as it is right. */
export function namesInTable(lines: readonly string[]): { columns: Token[]; body: TableNames } {
  const header = headerOf(lines);
  const firstLine = (header[0]?.line ?? lines.length) + 1;
  const declared = new Set<string>();
  const read = (from: number, to: number, names: TableNames): TableNames | undefined =>
    tryParse(() => {
      const parser = new TableParser(new TableCursor(lines, from, to, names, header.length), header.length);
      parser.block([]);
      for (const name of parser.declared.keys()) declared.add(name);
      return names;
    });
  let body = header.length > 0 ? read(firstLine, lines.length, new TableNames()) : undefined;
  if (!body) {
    body = new TableNames();
    for (let line = firstLine; line <= lines.length; line++) read(line, line, body);
  }
  return { columns: header.filter(({ text }) => !declared.has(text)), body };
}
