import { choose, not, sense } from './levels.ts';
import { GATE_RULES, tristate } from './evaluate.ts';
import { type Step, WHOLE } from './order.ts';

/** A table gives the output for every mix of four inputs, each of four levels, the first in the low bits. */
export const TABLE_INPUTS = 4;
const TABLE_SIZE = 4 ** TABLE_INPUTS;

type Rule = (inputs: number[]) => number;

function ruleOf({ cell, bit, inputs }: Step): Rule | undefined {
  if (bit === WHOLE || inputs.length > TABLE_INPUTS) return undefined;
  switch (cell.kind) {
    case 'and':
    case 'or':
    case 'xor':
      return (levels) => (cell.invert ? not : sense)(levels.reduce((a, b) => GATE_RULES[cell.kind](a, b)));
    case 'tristate':
      return ([data, enable]) => tristate(data, enable);
    case 'mux':
      if (cell.inputs.length !== 3 || cell.inputs[0].length !== 1) return undefined;
      return ([select, ifLow, ifHigh]) => choose(select, ifLow, ifHigh);
    default:
      return undefined;
  }
}

/** Look-up tables for the small steps, which are nearly all of a circuit, so that they need no branch. */
export class Tables {
  private readonly starts = new Map<string, number>();
  private readonly entries: number[] = [];

  /** Where a step's table starts, if it can have one. */
  startOf(step: Step): number | undefined {
    const rule = ruleOf(step);
    if (!rule) return undefined;
    const key = `${step.cell.kind} ${'invert' in step.cell && step.cell.invert} ${step.inputs.length}`;
    if (!this.starts.has(key)) {
      this.starts.set(key, this.entries.length);
      for (let mix = 0; mix < TABLE_SIZE; mix++) {
        this.entries.push(rule(step.inputs.map((_, place) => (mix >> (2 * place)) & 3)));
      }
    }
    return this.starts.get(key);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.entries);
  }
}
