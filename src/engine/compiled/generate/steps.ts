import type { Code } from '../wasm/code.ts';
import type { Module } from '../wasm/module.ts';

/** Code that leaves the stack as it was, and may be written out in several places. */
export interface Step {
  /** About one for each operator. */
  readonly size: number;
  emit(code: Code): void;
}

/** The optimising compiler's time grows faster than a function's size, so none is much larger than this. */
export const FUNCTION_SIZE = 600;

export function inRow(steps: readonly Step[]): Step {
  return {
    size: steps.reduce((sum, step) => sum + step.size, 0),
    emit: (code) => steps.forEach((step) => step.emit(code)),
  };
}

/** A call to a function that holds the step. */
export function outlined(module: Module, name: string, step: Step): Step {
  let index: number | undefined;
  return {
    size: 2,
    emit: (code) => code.indexed('call', (index ??= module.define(name, (body) => step.emit(body)))),
  };
}

/** The steps in a row, spread over functions if they are too many for one. */
export function sequence(module: Module, name: string, steps: readonly Step[]): Step {
  const row = inRow(steps);
  if (row.size <= FUNCTION_SIZE) return row;
  const groups: Step[][] = [];
  let room = -1;
  for (const step of steps) {
    if (step.size > room) {
      groups.push([]);
      room = FUNCTION_SIZE;
    }
    groups[groups.length - 1].push(step);
    room -= step.size;
  }
  const calls = groups.map((group) => outlined(module, name, inRow(group)));
  return sequence(module, name, calls);
}
