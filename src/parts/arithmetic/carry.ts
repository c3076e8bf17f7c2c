import { MAX_WIDTH } from '../../base/bits.ts';
import type { CellBuilder } from '../../netlist/builder.ts';
import { concat, topBit, ZERO } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';

/** A sum or difference one bit wider than its operands; that bit is the carry or borrow. */
export function withCarry(
  cells: CellBuilder,
  operation: 'add' | 'subtract',
  a: Bus,
  b: Bus,
  carry: Bus,
): Bus {
  if (a.length < MAX_WIDTH) return cells[operation](concat(a, ZERO), concat(b, ZERO), carry);
  const half = MAX_WIDTH / 2;
  const low = withCarry(cells, operation, a.slice(0, half), b.slice(0, half), carry);
  return concat(low.slice(0, half), withCarry(cells, operation, a.slice(half), b.slice(half), topBit(low)));
}
