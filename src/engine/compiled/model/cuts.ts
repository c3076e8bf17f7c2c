import { ALL_ROWS, applied, exchanged, flipped, type GateOperator, INPUTS } from './formulas.ts';

const MOST_INPUTS = INPUTS.length;

/** Numbered functions of up to four inputs. They lie in typed arrays, since each gate needs several. */
export class Cuts {
  readonly counts: Uint8Array;
  readonly tables: Uint16Array;
  readonly costs: Float32Array;
  private readonly inputs: Int32Array;

  constructor(length: number) {
    this.counts = new Uint8Array(length);
    this.tables = new Uint16Array(length);
    this.costs = new Float32Array(length);
    this.inputs = new Int32Array(MOST_INPUTS * length);
  }

  input(cut: number, place: number): number {
    return this.inputs[MOST_INPUTS * cut + place];
  }

  setInput(cut: number, place: number, input: number): void {
    this.inputs[MOST_INPUTS * cut + place] = input;
  }

  /** A function of one input: itself, or its inverse. */
  setSingle(cut: number, input: number, isInverted: boolean, cost: number): void {
    this.setInput(cut, 0, input);
    this.counts[cut] = 1;
    this.tables[cut] = isInverted ? INPUTS[0] ^ ALL_ROWS : INPUTS[0];
    this.costs[cut] = cost;
  }

  copy(to: number, from: number): void {
    for (let place = 0; place < MOST_INPUTS; place++) this.setInput(to, place, this.input(from, place));
    this.counts[to] = this.counts[from];
    this.tables[to] = this.tables[from];
    this.costs[to] = this.costs[from];
  }

  areSame(a: number, b: number): boolean {
    if (this.tables[a] !== this.tables[b] || this.counts[a] !== this.counts[b]) return false;
    for (let place = 0; place < this.counts[a]; place++)
      if (this.input(a, place) !== this.input(b, place)) return false;
    return true;
  }

  /** Gives `to` the inputs of both, which are in rising order. False if they are too many. */
  uniteInputs(to: number, a: number, b: number): boolean {
    let count = 0;
    for (let left = 0, right = 0; left < this.counts[a] || right < this.counts[b];) {
      const takesLeft =
        right === this.counts[b] || (left < this.counts[a] && this.input(a, left) <= this.input(b, right));
      const input = takesLeft ? this.input(a, left++) : this.input(b, right++);
      if (count > 0 && input === this.input(to, count - 1)) continue;
      if (count === MOST_INPUTS) return false;
      this.setInput(to, count++, input);
    }
    this.counts[to] = count;
    return true;
  }

  /** After `uniteInputs`: makes `to` the gate over both, each inverted by its mask, without the inputs that it ignores. */
  combine(to: number, op: GateOperator, a: number, aMask: number, b: number, bMask: number): void {
    let table = applied(op, this.tableOver(a, to) ^ aMask, this.tableOver(b, to) ^ bMask);
    for (let input = this.counts[to] - 1; input >= 0; input--) {
      if (flipped(table, input) !== table) continue;
      this.counts[to]--;
      for (let place = input; place < this.counts[to]; place++) {
        table = exchanged(table, place);
        this.setInput(to, place, this.input(to, place + 1));
      }
    }
    this.tables[to] = table;
  }

  /** The table of a cut over the inputs of a wider one. */
  private tableOver(cut: number, wider: number): number {
    let table = this.tables[cut];
    for (let input = this.counts[cut] - 1; input >= 0; input--)
      for (let place = input; this.input(wider, place) !== this.input(cut, input); place++)
        table = exchanged(table, place);
    return table;
  }
}
