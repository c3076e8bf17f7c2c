import { CircuitError } from '../../base/problems.ts';
import { listOf } from '../../base/words.ts';
import {
  type Circuit,
  findSheet,
  FORMAT_VERSION,
  type Part,
  placedSheet,
  type Sheet,
} from '../../document/circuit.ts';
import { freeName } from '../../document/names.ts';
import { formatCircuit } from '../../document/write.ts';
import { completeDrawing, needsLayout } from '../complete.ts';
import { replaceSheet, sheetNamed } from './commit.ts';
import { deleteItems } from './delete.ts';
import { sheetsNeededBy } from './hierarchy.ts';
import { checkedName } from './refs.ts';

/** An edit that made a sheet, with its name. */
export interface AddedSheet {
  readonly circuit: Circuit;
  readonly name: string;
}

export function freeSheetName({ sheets }: Circuit, wanted: string): string {
  return checkedName('sheet name', freeName(wanted.trim(), new Set(sheets.map((sheet) => sheet.name))));
}

/** A name that is taken gets a number. */
export function addSheet(
  circuit: Circuit,
  wanted = 'sheet',
  content: Omit<Sheet, 'name'> = { parts: [] },
): AddedSheet {
  const name = freeSheetName(circuit, wanted);
  return { circuit: { ...circuit, sheets: [...circuit.sheets, { ...content, name }] }, name };
}

export function duplicateSheet(circuit: Circuit, name: string): AddedSheet {
  return addSheet(circuit, name, sheetNamed(circuit, name));
}

export function renameSheet(circuit: Circuit, name: string, typed: string): Circuit {
  const sheet = sheetNamed(circuit, name);
  const renamed = checkedName('sheet name', typed.trim());
  if (renamed === name) return circuit;
  if (findSheet(circuit, renamed)) throw new CircuitError(`There is already a sheet "${renamed}".`);
  return replaceSheet(circuit, name, { ...sheet, name: renamed });
}

/** The sheets that place a sheet directly. */
export function usersOf(circuit: Circuit, name: string): Sheet[] {
  return circuit.sheets.filter((sheet) => sheet.parts.some((part) => placedSheet(part) === name));
}

/** Refuses a sheet that is in use, unless its instances are to go with it. */
export function deleteSheet(circuit: Circuit, name: string, withInstances = false): Circuit {
  if (sheetNamed(circuit, name) === circuit.sheets[0])
    throw new CircuitError('The main sheet cannot be deleted.');
  const users = usersOf(circuit, name).filter((user) => user.name !== name);
  if (users.length > 0 && !withInstances) {
    throw new CircuitError(
      `The sheet "${name}" is still placed on ${listOf(users.map((user) => `"${user.name}"`))}.`,
    );
  }
  const cleared = users.reduce((edited, user) => {
    const parts = user.parts.filter((part) => placedSheet(part) === name).map((part) => part.id);
    return deleteItems(edited, user.name, { parts });
  }, circuit);
  return { ...cleared, sheets: cleared.sheets.filter((sheet) => sheet.name !== name) };
}

/** Moves a sheet to another place in the list; the first is the main sheet. */
export function moveSheet(circuit: Circuit, name: string, index: number): Circuit {
  const sheet = sheetNamed(circuit, name);
  if (circuit.sheets[index] === sheet) return circuit;
  return {
    ...circuit,
    sheets: circuit.sheets.filter((other) => other !== sheet).toSpliced(Math.max(0, index), 0, sheet),
  };
}

export function withSheetsRenamed(parts: readonly Part[], names: ReadonlyMap<string, string>): Part[] {
  return parts.map((part) => {
    const name = placedSheet(part);
    return name === undefined || (names.get(name) ?? name) === name
      ? part
      : { ...part, sheet: names.get(name) };
  });
}

/** What a sheet does, whatever its name and however it is drawn. */
function logicOf({ parts, machine }: Sheet): string {
  const plain = parts.map(
    ({ at: _at, rotation: _rotation, mirror: _mirror, caption: _caption, ...part }) => part as Part,
  );
  return formatCircuit({ pharos: FORMAT_VERSION, sheets: [{ name: '', parts: plain, machine }] });
}

/**
 * Brings in the sheets of `source` that some parts need, and says what each is called here. A sheet that is here
 * already is used again; one that only shares a name gets another.
 */
export function importNeeded(
  circuit: Circuit,
  source: Circuit,
  parts: readonly Part[],
): { circuit: Circuit; names: Map<string, string> } {
  const names = new Map<string, string>();
  const needed = sheetsNeededBy(source, parts);
  let edited = circuit;
  while (names.size < needed.length) {
    const isReady = (sheet: Sheet): boolean =>
      !names.has(sheet.name) &&
      sheet.parts.every(
        (part) => names.has(placedSheet(part) ?? '') || !findSheet(source, placedSheet(part) ?? ''),
      );
    const next = needed.find(isReady);
    if (!next) throw new CircuitError('Those sheets cannot be brought in: one of them is inside itself.');
    const renamed = { ...next, parts: withSheetsRenamed(next.parts, names) };
    const twin = edited.sheets.find(
      (sheet) =>
        (sheet.name === next.name || sheet.name.startsWith(`${next.name}_`)) &&
        logicOf(sheet) === logicOf(renamed),
    );
    // A subcircuit's box grows with its sheet's name.
    const isResized =
      !needsLayout(renamed) && renamed.parts.some((part, index) => part !== next.parts[index]);
    const added = twin
      ? { circuit: edited, name: twin.name }
      : addSheet(edited, next.name, isResized ? completeDrawing(edited, renamed).sheet : renamed);
    edited = added.circuit;
    names.set(next.name, added.name);
  }
  return { circuit: edited, names };
}

/** Brings in a sheet of another circuit, with the sheets that it needs. */
export function importSheet(circuit: Circuit, source: Circuit, name: string): AddedSheet {
  sheetNamed(source, name);
  const imported = importNeeded(circuit, source, [{ id: name, type: 'subcircuit', sheet: name }]);
  return { circuit: imported.circuit, name: imported.names.get(name) ?? name };
}
