import { type Bits, isKnown } from '../../base/bits.ts';
import { type Bus, type Cell, type Net, type Netlist, partPath } from '../../netlist/cells.ts';
import { clockOf, isRegisterOrLatch, isStorage } from '../../netlist/dependence.ts';

/** The pins on which only the event engine can take an X, each with its name. */
function controlsOf(cell: Cell): (readonly [string, Bus])[] {
  const clock = clockOf(cell);
  const pins = clock === undefined ? [] : [['clock', [clock]] as const];
  if (cell.kind === 'write') return [['write enable', cell.inputs[3]], ...pins];
  return isRegisterOrLatch(cell) ? [['set or reset', cell.inputs.slice(-2).flat()], ...pins] : pins;
}

/** Names a pin that is X now, and for which no model has room. A clock that can never be known does no harm. */
export function explainUnknownPin(
  { cells }: Netlist,
  read: (bus: Bus) => Bits,
  canBeKnown: (net: Net) => boolean,
): string | undefined {
  for (const cell of cells) {
    if (!isStorage(cell) && cell.kind !== 'sample') continue;
    const pins = controlsOf(cell);
    if (cell.kind === 'write' && read(cell.inputs[3]) === '1') pins.push(['address', cell.inputs[0]]);
    for (const [name, bus] of pins) {
      if (isKnown(read(bus)) || (name === 'clock' && !canBeKnown(bus[0]))) continue;
      const part = partPath(cell.origin);
      return `An X or a Z controls storage. Drive the ${name} of ${part}, or give it a pull-up or a pull-down.`;
    }
  }
  return undefined;
}
