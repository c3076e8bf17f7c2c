import { type Bus, type Cell, driversOf, type Netlist } from '../../../netlist/cells.ts';
import { NOWHERE } from './signals.ts';
import { orderLogic, type Step, unitsOf, WHOLE } from '../../event/order.ts';

const NOT_LOGIC: ReadonlySet<Cell['kind']> = new Set([
  'input',
  'clock',
  'register',
  'latch',
  'write',
  'sample',
]);

export type LogicOrder = { readonly cells: Cell[] } | { readonly loop: Cell[] };

/** A cell that drives only the step's bit, and reads only what that needs. */
function narrowed({ cell, bit }: Step): Cell {
  if (bit === WHOLE) return cell;
  const only = (out: Bus): Bus => out.map((net, place) => (place === bit ? net : NOWHERE));
  if (cell.kind === 'add' || cell.kind === 'subtract') {
    const [a, b, carry] = cell.inputs.map((bus) => bus.slice(0, bit + 1));
    return { ...cell, inputs: [a, b, carry], out: only(cell.out.slice(0, bit + 1)) };
  }
  const control = cell.kind === 'mux' ? 0 : cell.kind === 'tristate' ? 1 : undefined;
  if (control === undefined && !['and', 'or', 'xor', 'resolve'].includes(cell.kind))
    return { ...cell, out: only(cell.out) };
  const inputs = cell.inputs.map((bus, index) => (index === control ? bus : [bus[bit]]));
  return { ...cell, inputs, out: [cell.out[bit]] } as Cell;
}

/**
 * A search in depth from each cell back through its drivers. Gives the cells in order, or undefined if it comes
 * round to a cell that it has not finished.
 */
function inOrder(cells: readonly Cell[], netlist: Netlist): Cell[] | undefined {
  const [NEW, OPEN, DONE] = [0, 1, 2];
  const driverOf = driversOf({ ...netlist, cells });
  const marks = new Uint8Array(cells.length);
  const order: Cell[] = [];
  const stack: number[] = [];
  for (let root = cells.length - 1; root >= 0; root--) stack.push(root);
  while (stack.length > 0) {
    const index = stack[stack.length - 1];
    if (marks[index] !== NEW) {
      if (marks[index] === OPEN) order.push(cells[index]);
      marks[index] = DONE;
      stack.pop();
      continue;
    }
    marks[index] = OPEN;
    for (const bus of cells[index].inputs) {
      for (let bit = 0; bit < bus.length; bit++) {
        const driver = driverOf[bus[bit]];
        if (marks[driver] === OPEN) return undefined;
        if (marks[driver] === NEW && driver !== stack[stack.length - 1]) stack.push(driver);
      }
    }
  }
  return order;
}

/** The cells that lie on a loop when each is taken as a whole. */
function tangled(cells: readonly Cell[], netCount: number): Set<Cell> {
  const steps = cells.map((cell, index) => ({ index, cell, bit: WHOLE, inputs: cell.inputs.flat() }));
  return new Set(
    unitsOf(steps, netCount, true).flatMap((unit) =>
      Array.isArray(unit) ? unit.map(({ cell }) => cell) : [],
    ),
  );
}

/**
 * The cells that hold no state, each after those that drive it, or else a loop of them. Words stay whole,
 * except that cells which only seem to lie on a loop are taken bit by bit, as the event engine takes them.
 */
export function orderCells(netlist: Netlist): LogicOrder {
  const cells = netlist.cells.filter((cell) => !NOT_LOGIC.has(cell.kind));
  const whole = inOrder(cells, netlist);
  if (whole) return { cells: whole };

  const tangle = tangled(cells, netlist.netCount);
  const units = orderLogic({ ...netlist, cells: [...tangle] }, true);
  const loop = units.find((unit) => Array.isArray(unit));
  if (loop) return { loop: loop.map(({ cell }) => cell) };
  const untangled = [...cells.filter((cell) => !tangle.has(cell)), ...units.flat().map(narrowed)];
  return { cells: inOrder(untangled, netlist) as Cell[] };
}
