import { remembered } from '../../base/lists.ts';
import { Cursor, TextError, type Token } from '../../base/syntax.ts';

const TOKEN = /\s*(?:(#.*)|(\d[\w.:]*)|([A-Za-z_]\w*)|(<<|>>|<=|>=|!=|[-+*/%&|^~!<>=(),;])|(\S))/uy;

/** A mark, or a number that is surely right and not negative. */
const PLAIN_VALUE = '(?:[1-9]\\d{0,17}|0[xX][\\da-fA-F]{1,15}|0[bB][01]{1,63}|[0XZCxzc])';

/** Stands for a whole line of nothing but plain values. Long tables are made of these, so they are not taken apart here. */
export const PLAIN_ROW = 'row of plain values';

function floatBits(value: number, double: boolean): bigint {
  const view = new DataView(new ArrayBuffer(8));
  if (double) view.setFloat64(0, value);
  else view.setFloat32(4, value);
  return view.getBigInt64(0);
}

function numberValue(token: Token): bigint {
  const { text } = token;
  let value: bigint | undefined;
  const fixed = /^(\d+(?:\.\d*)?):(\d{1,2})$/.exec(text);
  if (/^(0x[\da-f]+|0b[01]+|[1-9]\d*)$/i.test(text)) value = BigInt(text);
  else if (/^0[0-7]*$/.test(text)) value = BigInt(`0o${text}`);
  else if (/^\d+\.\d*d?$/i.test(text)) value = floatBits(parseFloat(text), /d$/i.test(text));
  else if (fixed && text.length < 40) value = BigInt(Math.round(Number(fixed[1]) * 2 ** Number(fixed[2])));
  if (value === undefined) {
    throw new TextError(
      token,
      `"${text}" is not a number${/^0\d+$/.test(text) ? ': a leading 0 means octal' : ''}.`,
    );
  }
  if (value >> 64n > 0n) throw new TextError(token, `${text} does not fit in 64 bits.`);
  return BigInt.asIntN(64, value);
}

/** The names on a table's first line; none if the text is empty. */
export function headerOf(lines: readonly string[]): Token[] {
  const index = lines.findIndex((line) => !/^\s*(#|$)/.test(line));
  return Array.from(lines[index]?.split('#')[0].matchAll(/\S+/g) ?? [], ({ 0: text, index: at }) => ({
    kind: 'name',
    text,
    source: text,
    line: index + 1,
    column: at + 1,
  }));
}

function tokenize(lines: readonly string[], firstLine: number, lastLine: number, columns: number): Token[] {
  const plainRow = new RegExp(
    `^\\s*(?:${PLAIN_VALUE}\\s+){${Math.max(1, columns - 1)}}${PLAIN_VALUE}\\s*(?:#|$)`,
  );
  const tokens: Token[] = [];
  let brackets = 0;
  const add = (kind: Token['kind'], text: string, line: number, column: number): void =>
    void tokens.push({ kind, text, source: text, line, column });
  for (let line = firstLine; line <= lastLine; line++) {
    const source = lines[line - 1].trimEnd();
    if (columns > 1 && brackets === 0 && plainRow.test(source)) {
      tokens.push({ kind: 'symbol', text: PLAIN_ROW, source, line, column: source.search(/\S/) + 1 });
      continue;
    }
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(source); match && !match[1]; match = TOKEN.exec(source)) {
      const [, , number, name, symbol, stray] = match;
      const text = number ?? name ?? symbol ?? stray;
      const column = TOKEN.lastIndex - text.length + 1;
      if (stray) throw new TextError({ line, column }, `"${stray}" has no meaning in a test table.`);
      if (text === '(' || text === ')') brackets += text === '(' ? 1 : -1;
      add(number ? 'number' : name ? 'name' : 'symbol', text, line, column);
    }
    add('newline', '\n', line, source.length + 1);
  }
  add('end', '', lastLine, lines[lastLine - 1].length + 1);
  return tokens;
}

/** What the names below a table's header stand for. The parser fills it in as it reads. */
export class TableNames {
  /** The uses of a part or a net of the circuit. */
  readonly signals: Token[] = [];
  readonly variables = new Set<string>();
  /** The variables that hide a signal of the same name at the place being read. */
  readonly inScope: string[] = [];
  private readonly numbers = new Map<string, number>();

  get count(): number {
    return this.numbers.size;
  }

  /** Any name may turn out to be a variable's, so each has a place in `TableScope.variables`. */
  numberOf(name: string): number {
    return remembered(this.numbers, name, () => this.numbers.size);
  }

  define(variable: string): void {
    this.variables.add(variable);
    if (!this.inScope.includes(variable)) this.inScope.push(variable);
  }

  use(name: Token): void {
    if (!this.inScope.includes(name.text)) this.signals.push(name);
  }
}

/** Reads some lines below a table's header. Given the number of `columns`, it finds the plain rows. */
export class TableCursor extends Cursor {
  constructor(
    lines: readonly string[],
    firstLine: number,
    lastLine: number,
    readonly names = new TableNames(),
    columns = 0,
  ) {
    super(tokenize(lines, firstLine, lastLine, columns));
  }

  protected describeUnexpected(wanted: string, { kind, text }: Token): string {
    const found =
      kind === 'newline' ? 'the end of the line' : kind === 'end' ? 'the end of the test' : `"${text}"`;
    return `${wanted} should stand here, not ${found}.`;
  }

  skipNewlines(): void {
    while (this.peek().kind === 'newline') this.next();
  }

  name(wanted = 'a name'): Token {
    return this.read(wanted, (token) => (token.kind === 'name' ? token : undefined));
  }

  number(): bigint {
    return this.read('a number', (token) => (token.kind === 'number' ? numberValue(token) : undefined));
  }
}
