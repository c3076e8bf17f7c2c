import { times } from '../../base/lists.ts';

/** A signed 64-bit number. A safe integer is always a `number`, which is many times quicker. */
export type TableValue = number | bigint;

/** The binary operators, from the loosest to the tightest. */
export const LEVELS = [
  ['|'],
  ['^'],
  ['&'],
  ['=', '!='],
  ['<', '<=', '>', '>='],
  ['<<', '>>'],
  ['+', '-'],
  ['*', '/', '%'],
] as const;

export type TableOperator = (typeof LEVELS)[number][number];

const ON_BIGINTS: Readonly<Record<TableOperator, (a: bigint, b: bigint) => bigint | boolean>> = {
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '=': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

const POWERS_OF_TWO = times(65, (exponent) => 2 ** exponent);

export function tableValue(value: bigint): TableValue {
  const wrapped = BigInt.asIntN(64, value);
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}

/** Drops up to 64 of the lowest bits of a safe integer, as `>>` does for one of 32 bits. */
export function shiftedRight(value: number, bits: number): number {
  return (value | 0) === value ? value >> Math.min(bits, 31) : Math.floor(value / POWERS_OF_TWO[bits]);
}

/** JavaScript's own operators take 32 bits at a time. */
function inHalves(operator: '|' | '^' | '&', a: number, b: number): number {
  const high = onNumbers(operator, shiftedRight(a, 32), shiftedRight(b, 32));
  return high * POWERS_OF_TWO[32] + (onNumbers(operator, a | 0, b | 0) >>> 0);
}

/** The result is exact if it is a safe integer too. One `switch` is quicker than a function for each operator. */
function onNumbers(operator: TableOperator, a: number, b: number): number {
  switch (operator) {
    case '&':
      return (b | 0) === b && (b >= 0 || (a | 0) === a) ? a & b : inHalves(operator, a, b);
    case '|':
      return (a | 0) === a && (b | 0) === b ? a | b : inHalves(operator, a, b);
    case '^':
      return (a | 0) === a && (b | 0) === b ? a ^ b : inHalves(operator, a, b);
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '<<':
      return a * POWERS_OF_TWO[b & 63];
    case '>>':
      return shiftedRight(a, b & 63);
    case '=':
      return Number(a === b);
    case '!=':
      return Number(a !== b);
    case '<':
      return Number(a < b);
    case '<=':
      return Number(a <= b);
    case '>':
      return Number(a > b);
    case '>=':
      return Number(a >= b);
    case '/':
      return Math.trunc(a / b);
    case '%':
      return a % b;
  }
}

/** Undefined for a division by zero. */
export function calculate(operator: TableOperator, a: TableValue, b: TableValue): TableValue | undefined {
  if (typeof a === 'number' && typeof b === 'number') {
    const result = onNumbers(operator, a, b);
    if ((result | 0) === result) return result | 0;
    if (Number.isSafeInteger(result)) return result;
  }
  if (b === 0 && (operator === '/' || operator === '%')) return undefined;
  return tableValue(BigInt(ON_BIGINTS[operator](BigInt(a), BigInt(b))));
}
