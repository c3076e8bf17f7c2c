import { type TableValue, tableValue } from './arithmetic.ts';
import type { TableMark } from './parse.ts';

// Long tables are made of plain rows, which are read here by character codes. The tokenizer has checked their form.

const ZERO_CODE = 0x30;
const ASCII_END = 0x80;
/** Up to this, a number with one more digit is still a safe integer. */
const MOST_SMALL = 1e14;

export type RowValue = TableValue | TableMark;

/** Of a plain row's characters, only spaces and `#` are not part of a value. */
export function isInValue(code: number): boolean {
  return code >= ZERO_CODE && code < ASCII_END;
}

/** The number or the mark from `start` to `end` of a plain row. */
export function plainValue(source: string, start: number, end: number): RowValue {
  let number = 0;
  for (let at = start; at < end; at++) {
    const digit = source.charCodeAt(at) - ZERO_CODE;
    const isLetter = digit > 9;
    if (isLetter && at === start) return source[at].toUpperCase() as TableMark;
    if (isLetter || number > MOST_SMALL) return tableValue(BigInt(source.slice(start, end)));
    number = 10 * number + digit;
  }
  return number;
}
