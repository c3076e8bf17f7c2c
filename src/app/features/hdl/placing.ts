import { importSheet } from '../../../schematic/edits/index.ts';
import { sheetEntry } from '../../palette/entries.ts';
import { doc } from '../../state/document.svelte.ts';
import { toasts } from '../../state/toasts.svelte.ts';
import { startPlacing } from '../../tools/placing.ts';
import { readPicked } from '../files/importing.ts';
import type { Picked } from '../files/picking.ts';

const MOST_NOTES = 3;

/** Adds the top module of some files to the open circuit, and puts it in the user's hand. */
export async function placeModule(picked: Picked): Promise<void> {
  const reading = await readPicked(picked);
  if (!reading) return;
  const { circuit, name } = importSheet(doc.circuit, reading.circuit, reading.circuit.sheets[0].name);
  doc.apply('Import a Verilog module', circuit);
  for (const { message } of reading.problems.slice(0, MOST_NOTES)) toasts.show(message);
  startPlacing(sheetEntry(name));
}
