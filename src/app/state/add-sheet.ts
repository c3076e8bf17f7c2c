import type { Sheet } from '../../document/circuit.ts';
import { addSheet } from '../../schematic/edits/sheets.ts';
import { doc } from './document.svelte.ts';
import { view } from './view.svelte.ts';

/** Adds a sheet, under another name if its own is taken, and goes to it. */
export function addAndShow(sheet: Sheet): void {
  const { circuit, name } = addSheet(doc.circuit, sheet.name, sheet);
  if (doc.edit('New sheet', () => circuit)) view.show(name);
}
