import { times } from '../../base/lists.ts';
import { CircuitError, thrownBy } from '../../base/problems.ts';
import { counted } from '../../base/words.ts';

/**
 * A memory's settings. Without `symbols`, rows hold hex words: `ff`, `12*ff` for twelve of them, `@100` to go
 * to an address. With `symbols` they are a picture: each character is one word, its place in `symbols`, and
 * rows lie a power of two apart. `//` starts a comment, in a picture only at the start of a row.
 */
export interface Contents {
  readonly addressWidth: number;
  readonly width: number;
  readonly contents: readonly string[];
  readonly symbols: string;
  /** What a word that is not written holds; 0 unless given. */
  readonly blank?: bigint;
}

/** Some equal words, and where they are written. */
interface WordRun {
  readonly address: number;
  readonly count: number;
  readonly value: bigint;
  readonly row: number;
  readonly start: number;
  readonly text: string;
}

function rowError(row: number, cause: string): CircuitError {
  return new CircuitError(`has a mistake in row ${row + 1} of "contents": ${cause}`);
}

function* hexRuns({ contents }: Contents): Generator<WordRun> {
  let address = 0;
  for (const [row, line] of contents.entries()) {
    for (const { 0: text, index: start } of line.split('//', 1)[0].matchAll(/[^\s,]+/g)) {
      const match = /^(?:(@)|(\d{1,9})\*)?(?:0x)?([\da-f]{1,32})$/i.exec(text);
      if (!match)
        throw rowError(
          row,
          `"${text.slice(0, 40)}" is not a hex word (ff), a run (12*ff) or an address (@100).`,
        );
      const [count, value] = [Number(match[2] ?? 1), BigInt(`0x${match[3]}`)];
      if (!match[1]) yield { address, count, value, row, start, text };
      address = match[1] ? Number(value) : address + count;
    }
  }
}

function isPictureRow(line: string): boolean {
  return line !== '' && !line.startsWith('//');
}

/** Spaces only separate, unless they are a symbol. */
function isWord(character: string, symbols: string): boolean {
  return character !== ' ' || symbols.includes(' ');
}

/** How far apart the rows of a picture lie. */
function strideOf({ contents, symbols }: Contents): number {
  let longest = 1;
  for (const line of contents.filter(isPictureRow)) {
    let length = 0;
    for (const character of line) if (isWord(character, symbols)) length++;
    longest = Math.max(longest, length);
  }
  return 2 ** Math.ceil(Math.log2(longest));
}

/** In a picture, a run is one character, written `count` times over. */
function* pictureRuns(memory: Contents): Generator<WordRun> {
  const values = new Map(
    [...memory.symbols].map((symbol, value) => [symbol, BigInt(value)] as const).reverse(),
  );
  const stride = strideOf(memory);
  let first = 0;
  for (const [row, line] of memory.contents.entries()) {
    if (!isPictureRow(line)) continue;
    for (let start = 0, address = first; start < line.length;) {
      const text = String.fromCodePoint(line.codePointAt(start) as number);
      let count = 1;
      while (line.startsWith(text, start + count * text.length)) count++;
      if (isWord(text, memory.symbols)) {
        const value = values.get(text);
        if (value === undefined)
          throw rowError(row, `"${text}" is not one of the symbols "${memory.symbols}".`);
        yield { address, count, value, row, start, text };
        address += count;
      }
      start += count * text.length;
    }
    first += stride;
  }
}

function* runsOf(memory: Contents): Generator<WordRun> {
  const [size, tooLarge] = [2 ** memory.addressWidth, 1n << BigInt(memory.width)];
  for (const run of memory.symbols ? pictureRuns(memory) : hexRuns(memory)) {
    if (run.value >= tooLarge)
      throw rowError(run.row, `"${run.text}" does not fit in ${counted(memory.width, 'bit')}.`);
    if (run.address + run.count > size)
      throw rowError(run.row, `it runs past the last of the ${counted(size, 'word')}.`);
    yield run;
  }
}

/** Why the contents cannot be read, as words that follow the part's id. */
export function contentsFault(memory: Contents): string | undefined {
  return thrownBy(CircuitError, () => {
    for (const runs = runsOf(memory); !runs.next().done;);
  })?.message;
}

/** The words from address 0 to the last that is not 0. It throws a `CircuitError` at a mistake. */
export function parseContents(memory: Contents): BigUint64Array {
  const runs = [...runsOf(memory)];
  const words = memory.blank
    ? new BigUint64Array(2 ** memory.addressWidth).fill(memory.blank)
    : new BigUint64Array(
        runs.reduce((end, run) => (run.value ? Math.max(end, run.address + run.count) : end), 0),
      );
  for (const { address, count, value } of runs) words.fill(value, address, address + count);
  return words;
}

function hexWord(value: bigint, width: number): string {
  return value.toString(16).padStart(Math.ceil(width / 4), '0');
}

/** Hex rows for some words: each row starts with its address, and rows of blank words are left out. */
export function formatContents(words: ArrayLike<bigint>, width: number, blank = 0n): string[] {
  const perRow = width > 16 ? 8 : 16;
  const rows: string[] = [];
  for (let address = 0; address < words.length;) {
    let end = address + 1;
    while (end < words.length && words[end] === words[address]) end++;
    const wholeRows = end === words.length ? end - address : end - address - ((end - address) % perRow);
    const isRun = wholeRows >= perRow;
    const row = times(
      isRun ? 1 : Math.min(perRow, words.length - address),
      (index) => words[address + index],
    );
    const count = isRun ? wholeRows : row.length;
    if (row.some((value) => value !== blank)) {
      const text = row.map((value) => hexWord(value, width)).join(' ');
      rows.push(`@${address.toString(16).padStart(4, '0')} ${isRun ? `${count}*` : ''}${text}`);
    }
    address += count;
  }
  return rows;
}

/** The settings with one word changed. Comments and pictures stay as they are, wherever they can hold it. */
export function withWord(
  memory: Contents,
  address: number,
  value: bigint,
): Pick<Contents, 'contents' | 'symbols'> {
  const { contents, symbols, width } = memory;
  const run = [...runsOf(memory)].findLast(
    (found) => found.address <= address && address < found.address + found.count,
  );
  const written = symbols ? [...symbols][Number(value)] : hexWord(value, width);
  if (run && written !== undefined) {
    const same = (count: number): string[] =>
      count ? [(count > 1 ? `${count}*` : '') + hexWord(run.value, width)] : [];
    const [before, after] = [address - run.address, run.address + run.count - address - 1];
    const text = symbols ? written : [...same(before), written, ...same(after)].join(' ');
    const [line, start] = [contents[run.row], run.start + (symbols ? before * run.text.length : 0)];
    const changed = line.slice(0, start) + text + line.slice(start + run.text.length);
    return { contents: contents.with(run.row, changed), symbols };
  }
  if (!symbols && contents.some((line) => line.includes('//'))) {
    return { contents: [...contents, `@${address.toString(16)} ${written}`], symbols };
  }
  const old = parseContents(memory);
  const words = new BigUint64Array(Math.max(old.length, address + 1));
  words.set(old);
  words[address] = value;
  return { contents: formatContents(words, width, memory.blank), symbols: '' };
}
