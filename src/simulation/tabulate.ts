import { bitsOf, isKnown } from '../base/bits.ts';
import { CircuitError } from '../base/problems.ts';
import { type Circuit, hasRole } from '../document/circuit.ts';
import { type Signal, wholeSignal, widthOf } from '../logic/expression.ts';
import { bitsIn, checkHeadings, type TruthTable, valuesInRow } from '../logic/truth-table.ts';
import { portWidths } from '../machine/ports.ts';
import type { Design } from '../elaborate/design.ts';
import { elaborate } from '../elaborate/elaborate.ts';
import { partPath } from '../netlist/cells.ts';
import { isStorage } from '../netlist/dependence.ts';
import { loopsAmong, orderLogic } from '../netlist/order.ts';
import type { Role } from '../parts/definition.ts';
import { Session } from './session.ts';

function requireCombinational({ netlist }: Design): void {
  const storage = netlist.cells.find(isStorage) ?? netlist.groups.find(({ rc }) => rc)?.rc?.capacitors[0];
  const culprit = storage ?? loopsAmong(orderLogic(netlist)).at(0)?.[0].cell;
  if (!culprit) return;
  const cause = `${partPath(culprit.origin)} ${storage ? 'stores a value' : 'is in a loop of gates'}`;
  throw new CircuitError(
    `${cause}, so the outputs depend on more than the inputs, and there is no truth table.`,
  );
}

/** The sheet's ports in their order, then its other parts with some roles. */
function headings({ top, netlist }: Design, direction: 'in' | 'out', ...roles: Role[]): Signal[] {
  const others = top.sheet.parts.filter((part) => hasRole(part, ...roles));
  const inputs = netlist.cells.filter(({ kind, origin }) => kind === 'input' && !origin.parent);
  const widths = new Map(inputs.map(({ origin, out }) => [origin.id, out.length]));
  return [
    ...Array.from(portWidths(top.sheet, direction), ([id, width]) => wholeSignal(id, width)),
    ...others.map(({ id }) => wholeSignal(id, widths.get(id) ?? 1)),
  ];
}

/** Runs a combinational sheet on every value of its inputs, switches and clocks, and reads its outputs and LEDs. */
export async function tabulate(circuit: Circuit, sheet: string): Promise<TruthTable> {
  const design = elaborate({ ...circuit, timing: 'ideal' }, { top: sheet, manualClocks: true });
  requireCombinational(design);
  const inputs = headings(design, 'in', 'control', 'clock');
  const outputs = headings(design, 'out', 'light');
  checkHeadings(inputs, outputs);
  const session = await Session.startDesign(design, { engine: 'event' });
  const read = ({ name }: Signal): string => {
    const part = session.partAt([name]);
    const bits = session.read(part?.pins.in ?? []);
    const lit = part?.device?.lit?.();
    return lit === undefined || !isKnown(bits) ? bits : String(+lit);
  };
  const columns = bitsIn(outputs).map(() => '');
  for (let row = 0; row < 2 ** bitsIn(inputs).length; row++) {
    const values = valuesInRow(inputs, row);
    session.apply(
      ...inputs.map((port) => ({
        kind: 'set' as const,
        path: [port.name],
        bits: bitsOf(values.get(port.name) ?? 0, widthOf(port)),
      })),
    );
    [...outputs.map(read).join('')].forEach((digit, at) => (columns[at] += digit));
  }
  return { inputs, outputs, columns };
}
