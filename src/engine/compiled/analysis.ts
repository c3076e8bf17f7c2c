import { type Netlist, partPath } from '../../netlist/cells.ts';
import { type CellOrLoop, isAlwaysLow, orderCells } from './model/order.ts';
import { Timing } from './timed/timing.ts';

/** What holds for every model of a netlist. */
export interface Analysis {
  readonly order: readonly CellOrLoop[];
  readonly timing: Timing | undefined;
  /** Only the event engine knows how loops, delays and latches that mark power-on begin. */
  readonly needsPowerOn: boolean;
}

/** Gives the reason instead if the netlist can never be compiled. */
export function analyse(netlist: Netlist): Analysis | string {
  const order = orderCells(netlist);
  const loops = order.filter((entry) => entry.kind === 'loop');
  const read = loops.flatMap(({ steps }) => steps).find(({ cell }) => cell.kind === 'read');
  if (read)
    return `What a memory reads leads back to its own address. Put a register in the loop through ${partPath(read.cell.origin)}.`;
  const timing = netlist.timed ? new Timing(netlist, order) : undefined;
  return (
    timing?.refusal ?? {
      order,
      timing,
      needsPowerOn: netlist.timed || loops.length > 0 || netlist.cells.some(isAlwaysLow),
    }
  );
}
