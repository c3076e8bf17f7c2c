import type { Bus, Cell, Netlist } from '../../../netlist/cells.ts';
import { orderLogic, type Step, WHOLE } from '../../event/order.ts';

const NOT_LOGIC: ReadonlySet<Cell['kind']> = new Set([
  'input',
  'clock',
  'register',
  'latch',
  'write',
  'sample',
]);

export type LogicOrder = { readonly cells: Cell[] } | { readonly loop: Cell[] };

/** A cell that has only the step's bit as output, or only the bits up to it. */
function narrowed({ cell, bit }: Step): Cell {
  if (bit === WHOLE) return cell;
  const isSum = cell.kind === 'add' || cell.kind === 'subtract';
  const cut = (bus: Bus): Bus => bus.slice(isSum ? 0 : bit, bit + 1);
  const control = cell.kind === 'mux' ? 0 : cell.kind === 'tristate' ? 1 : -1;
  const isBitwise = isSum || control >= 0 || ['and', 'or', 'xor', 'resolve'].includes(cell.kind);
  if (!isBitwise) return cell;
  const inputs = cell.inputs.map((bus, index) => (index === control ? bus : cut(bus)));
  return { ...cell, inputs, out: cut(cell.out) } as Cell;
}

/** Takes away, in order, each cell that has no `before` left. */
function peel(count: number, before: Int32Array, after: (index: number) => Iterable<number>): number[] {
  const order: number[] = [];
  for (let index = 0; index < count; index++) if (before[index] === 0) order.push(index);
  for (const index of order) for (const next of after(index)) if (--before[next] === 0) order.push(next);
  return order;
}

/**
 * The cells that hold no state, each after those that drive it, or else a loop of them. Words stay whole,
 * except that cells which only seem to lie on a loop are taken bit by bit, as the event engine takes them.
 */
export function orderCells(netlist: Netlist): LogicOrder {
  const cells = netlist.cells.filter((cell) => !NOT_LOGIC.has(cell.kind));
  const driverOf = new Int32Array(netlist.netCount).fill(-1);
  cells.forEach(({ out }, index) => out.forEach((net) => (driverOf[net] = index)));
  const driversOf = (index: number): number[] => {
    const drivers: number[] = [];
    for (const bus of cells[index].inputs) {
      for (const net of bus)
        if (driverOf[net] >= 0 && driverOf[net] !== drivers.at(-1)) drivers.push(driverOf[net]);
    }
    return drivers;
  };
  const readerCounts = new Int32Array(cells.length);
  for (let index = 0; index < cells.length; index++)
    for (const driver of driversOf(index)) readerCounts[driver]++;
  const last = peel(cells.length, readerCounts, driversOf)
    .reverse()
    .map((index) => cells[index]);
  if (last.length === cells.length) return { cells: last };

  const rest = [...readerCounts.keys()].filter((index) => readerCounts[index] > 0);
  const readers = new Map(rest.map((index) => [index, [] as number[]]));
  const driverCounts = new Int32Array(cells.length).fill(-1);
  for (const index of rest) {
    const drivers = driversOf(index);
    driverCounts[index] = drivers.length;
    for (const driver of drivers) readers.get(driver)?.push(index);
  }
  const first = peel(cells.length, driverCounts, (index) => readers.get(index) ?? []).map(
    (index) => cells[index],
  );
  const tangle = rest.filter((index) => driverCounts[index] > 0).map((index) => cells[index]);
  const units = orderLogic({ ...netlist, cells: tangle }, true);
  const loop = units.find((unit) => Array.isArray(unit));
  if (loop) return { loop: loop.map(({ cell }) => cell) };
  return { cells: [...first, ...units.flat().map(narrowed), ...last] };
}
