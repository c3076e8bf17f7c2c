import type { Place } from '../../../base/problems.ts';
import { counted } from '../../../base/words.ts';
import { findSheet, placedSheet } from '../../../document/circuit.ts';
import { freeName, nameFault } from '../../../document/names.ts';
import {
  addSheet,
  deleteSheet,
  makeSubcircuit,
  moveSheet,
  renameSheet,
} from '../../../schematic/edits/index.ts';
import { doc } from '../../state/document.svelte.ts';
import { selection } from '../../state/selection.svelte.ts';
import { view } from '../../state/view.svelte.ts';
import { focusCanvas } from '../../tools/editor.svelte.ts';
import { commitMaking } from '../../tools/making.ts';
import { ask, confirm } from '../../ui/questions.ts';

/** Offers `wanted`, or the like if it is taken; `current` may be kept. */
async function askForSheetName(
  title: string,
  action: string,
  wanted: string,
  current?: string,
): Promise<string | undefined> {
  const taken = new Set(doc.circuit.sheets.map(({ name }) => name).filter((name) => name !== current));
  const fault = (name: string): string | undefined => {
    const cause = taken.has(name) ? 'is taken by another sheet' : nameFault(name);
    return cause && `This name ${cause}.`;
  };
  return ask({ title, action, label: 'Name', value: freeName(wanted, taken), fault });
}

function goTo(name: string): void {
  view.show(name);
  focusCanvas();
}

export async function newSheet(): Promise<void> {
  const name = await askForSheetName('New sheet', 'Create', 'sheet');
  if (name && doc.edit('New sheet', (circuit) => addSheet(circuit, name).circuit)) goTo(name);
}

export async function rename({ sheet }: Place): Promise<void> {
  const name = await askForSheetName('Rename the sheet', 'Rename', sheet, sheet);
  if (name) doc.edit('Rename a sheet', (circuit) => renameSheet(circuit, sheet, name));
}

export async function duplicate({ sheet }: Place): Promise<void> {
  const name = await askForSheetName('Duplicate the sheet', 'Duplicate', sheet);
  if (
    name &&
    doc.edit('Duplicate a sheet', (circuit) => addSheet(circuit, name, findSheet(circuit, sheet)).circuit)
  )
    goTo(name);
}

export async function remove({ sheet }: Place): Promise<void> {
  const uses = doc.circuit.sheets.flatMap(({ parts }) =>
    parts.filter((part) => placedSheet(part) === sheet),
  ).length;
  const message = `It is placed ${uses === 1 ? 'once, and that subcircuit goes' : `${counted(uses, 'time')}, and those subcircuits go`} with it.`;
  if (uses > 0 && !(await confirm({ title: `Delete "${sheet}"?`, message, action: 'Delete', danger: true })))
    return;
  if (view.sheet.name === sheet) view.showPath([]);
  doc.edit('Delete a sheet', (circuit) => deleteSheet(circuit, sheet, true));
}

export function makeMain({ sheet }: Place): void {
  doc.edit('Change the main sheet', (circuit) => moveSheet(circuit, sheet, 0));
  goTo(sheet);
}

export async function wrapSelection(): Promise<void> {
  const { ids } = selection;
  const name = await askForSheetName('Make a subcircuit', 'Create', 'block');
  if (name) commitMaking('Make a subcircuit', (circuit, sheet) => makeSubcircuit(circuit, sheet, ids, name));
}
