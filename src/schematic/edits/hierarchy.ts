import { CircuitError } from '../../base/problems.ts';
import { type Circuit, findSheet, type Part, placedSheet, type Sheet } from '../../document/circuit.ts';

/** The sheets that some parts place, at any depth. */
export function sheetsNeededBy(circuit: Circuit, parts: readonly Part[]): Sheet[] {
  const needed = new Set<Sheet>();
  const add = (list: readonly Part[]): void => {
    for (const name of new Set(list.map(placedSheet))) {
      const sheet = name === undefined ? undefined : findSheet(circuit, name);
      if (sheet) needed.add(sheet);
    }
  };
  add(parts);
  for (const sheet of needed) add(sheet.parts);
  return [...needed];
}

/** Whether the sheet `inner` can go on the sheet `outer` without ending up inside itself. */
function canPlace(circuit: Circuit, outer: string, inner: string): boolean {
  const sheet = findSheet(circuit, inner);
  if (!sheet || inner === outer) return false;
  return !sheetsNeededBy(circuit, sheet.parts).some(({ name }) => name === outer);
}

export function checkPlaceable(circuit: Circuit, outer: string, part: Part): void {
  const inner = placedSheet(part);
  if (inner === undefined || canPlace(circuit, outer, inner)) return;
  if (!findSheet(circuit, inner)) throw new CircuitError(`There is no sheet "${inner}".`);
  const reason = inner === outer ? '' : `: "${inner}" already holds "${outer}"`;
  throw new CircuitError(`A sheet cannot be put inside itself${reason}.`);
}
