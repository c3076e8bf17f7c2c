import type { CellBuilder } from '../../netlist/builder.ts';
import { constant } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { flag } from '../settings.ts';

export const signed = flag("Takes the numbers as two's complement.");

export function negated(cells: CellBuilder, value: Bus): Bus {
  return cells.subtract(constant(0, value.length), value);
}

export function negatedIf(cells: CellBuilder, condition: Bus, value: Bus): Bus {
  return cells.mux(condition, [value, negated(cells, value)]);
}
