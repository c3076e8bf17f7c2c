import type { Place } from '../../base/problems.ts';
import { type Circuit, findSheet, placedSheet, type Sheet } from '../../document/circuit.ts';
import { firstPaths } from '../state/instances.ts';

/** One line of the sheet tree: an instance, or a sheet that the main sheet does not use. */
export interface SheetRow {
  readonly key: string;
  readonly sheet: Sheet;
  readonly place: Place;
  readonly depth: number;
  /** Undefined if it places no sheet. */
  readonly open?: boolean;
}

export function rowKey({ sheet, path }: Place): string {
  return JSON.stringify(path ?? sheet);
}

export function sheetRows(circuit: Circuit, isOpen: (path: readonly string[]) => boolean): SheetRow[] {
  const rows: SheetRow[] = [];
  const visit = (sheet: Sheet, path: readonly string[]): void => {
    const inner = sheet.parts.flatMap((part) => {
      const name = placedSheet(part);
      const placed = name === undefined ? undefined : findSheet(circuit, name);
      return placed ? { id: part.id, placed } : [];
    });
    const place = { sheet: sheet.name, path };
    const open = inner.length > 0 ? isOpen(path) : undefined;
    rows.push({ key: rowKey(place), sheet, place, depth: path.length, open });
    if (open) for (const { id, placed } of inner) visit(placed, [...path, id]);
  };
  visit(circuit.sheets[0], []);
  const used = firstPaths(circuit);
  for (const sheet of circuit.sheets) {
    const place = { sheet: sheet.name };
    if (!used.has(sheet.name)) rows.push({ key: rowKey(place), sheet, place, depth: 0 });
  }
  return rows;
}
