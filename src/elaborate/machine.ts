import { type Problem, problemAt } from '../base/problems.ts';
import type { Sheet } from '../document/circuit.ts';
import type { Machine } from '../document/machine/machine.ts';
import type { KnownPart } from '../document/widths.ts';

/** The parts that a state-machine sheet runs as, its ports included. */
export function machineParts(sheet: Sheet, machine: Machine): { parts: KnownPart[]; problems: Problem[] } {
  const cause = `a state machine of ${machine.states.length} states cannot run yet.`;
  return { parts: [], problems: [problemAt({ sheet: sheet.name }, 'machine', 'fatal', cause)] };
}
