import { copyParts, pasteParts } from '../../schematic/edits/index.ts';
import { drawing } from '../state/drawing.svelte.ts';
import { selection } from '../state/selection.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { editor } from './editor.svelte.ts';
import { Placing } from './placing.ts';

/** Stands in where the browser keeps the system's clipboard from the page. */
let lastCopied = '';

export function copySelection(): void {
  lastCopied = copyParts(drawing.circuit, view.sheet.name, selection.ids);
  navigator.clipboard?.writeText(lastCopied).catch(() => undefined);
}

export function startPasting(clipped?: string): void {
  const text = clipped || lastCopied;
  if (!text) return void toasts.show('Nothing has been copied.');
  editor.begin(new Placing('Paste', (at) => (circuit, sheet) => pasteParts(circuit, sheet, text, at)));
  const { refusal } = editor;
  if (!refusal) return;
  editor.use();
  toasts.show(refusal, { tone: 'bad' });
}

export async function pasteFromMenu(): Promise<void> {
  startPasting(await navigator.clipboard?.readText().catch(() => undefined));
}
