/** The truth tables of a function's four inputs. */
export const INPUTS = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];
export const ALL_ROWS = 0xffff;
/** The size of a function that has no short formula. */
export const TOO_LONG = 255;
const LONGEST = 5;

const OPERATORS = ['and', 'or', 'xor'] as const;
/** The number of a NOT, after those of `OPERATORS`. */
const NOT = OPERATORS.length;

export type GateOperator = (typeof OPERATORS)[number];

/** An operator over the functions with the truth tables `a` and `b`, or without a `b` a NOT. */
export interface Formula {
  readonly op: GateOperator;
  readonly a: number;
  readonly b?: number;
}

export function applied(op: GateOperator, a: number, b: number): number {
  return op === 'and' ? a & b : op === 'or' ? a | b : a ^ b;
}

/** The shortest formula for each function of four inputs that has a short one, by its truth table. */
export class Formulas {
  /** In operators, of which NOT is one. */
  readonly sizes = new Uint8Array(ALL_ROWS + 1).fill(TOO_LONG);
  /** Each formula's operator, by its number, and its operands. */
  private readonly operators = new Uint8Array(ALL_ROWS + 1);
  private readonly left = new Uint16Array(ALL_ROWS + 1);
  private readonly right = new Uint16Array(ALL_ROWS + 1);

  constructor() {
    const bySize = [[0, ALL_ROWS, ...INPUTS]];
    for (const table of bySize[0]) this.sizes[table] = 0;
    for (let size = 1; size <= LONGEST; size++) {
      const found: number[] = [];
      const offer = (table: number, operator: number, a: number, b = 0): void => {
        if (this.sizes[table] !== TOO_LONG) return;
        this.sizes[table] = size;
        this.operators[table] = operator;
        this.left[table] = a;
        this.right[table] = b;
        found.push(table);
      };
      for (const a of bySize[size - 1]) offer(a ^ ALL_ROWS, NOT, a);
      for (let left = 0; 2 * left < size; left++) {
        OPERATORS.forEach((op, operator) =>
          bySize[left].forEach((a) =>
            bySize[size - 1 - left].forEach((b) => offer(applied(op, a, b), operator, a, b)),
          ),
        );
      }
      bySize.push(found);
    }
  }

  /** For a function whose size is neither 0 nor `TOO_LONG`. */
  of(table: number): Formula {
    const [operator, a] = [this.operators[table], this.left[table]];
    return operator === NOT ? { op: 'xor', a } : { op: OPERATORS[operator], a, b: this.right[table] };
  }
}

/** The function with one input inverted. */
export function flipped(table: number, input: number): number {
  const [high, distance] = [INPUTS[input], 1 << input];
  return ((table & high) >> distance) | ((table & ~high) << distance);
}

/** The function with an input and the next one exchanged. */
export function exchanged(table: number, input: number): number {
  const [up, down, distance] = [
    INPUTS[input] & ~INPUTS[input + 1],
    ~INPUTS[input] & INPUTS[input + 1],
    1 << input,
  ];
  return (table & ~(up | down)) | ((table & up) << distance) | ((table & down) >> distance);
}
