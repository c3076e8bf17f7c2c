import { formatCircuit } from '../../../document/write.ts';
import { download } from '../../download.ts';
import { EXTENSION } from '../../shipped.ts';
import { doc, UNTITLED } from '../../state/document.svelte.ts';
import { toasts } from '../../state/toasts.svelte.ts';
import { ask, confirm } from '../../ui/questions.ts';
import { setAddress } from './address.ts';
import { autosave, type Draft } from './autosave.svelte.ts';
import { readServed, writeServed } from './served.ts';

export function downloadDraft(draft: Draft): void {
  download(draft.name + EXTENSION, formatCircuit(draft.circuit), 'application/json');
  autosave.forgive(draft);
}

function currentDraft(): Draft {
  return Object.assign(autosave.draft, { name: doc.name, circuit: doc.circuit });
}

async function overwriteChanged(text: string): Promise<string | undefined> {
  const { name, version = '' } = await readServed();
  const message = `${name} has changed on the disk since it was opened here. Saving replaces those changes; Save as keeps both.`;
  return (await confirm({ title: 'Replace the file?', message, action: 'Replace', danger: true }))
    ? writeServed(text, version)
    : undefined;
}

async function saveServed(draft: Draft, version: string): Promise<void> {
  const { circuit, name } = draft;
  const text = formatCircuit(circuit);
  const saved = (await writeServed(text, version)) ?? (await overwriteChanged(text));
  if (!saved) return;
  draft.servedVersion = saved;
  await autosave.flush();
  if (doc.circuit === circuit) {
    autosave.forgive(draft);
    setAddress();
  }
  toasts.show(`Saved ${name}.`, { tone: 'good' });
}

export async function save(): Promise<void> {
  const draft = currentDraft();
  if (draft.servedVersion !== undefined) await saveServed(draft, draft.servedVersion);
  else if (doc.name === UNTITLED) await saveAs();
  else downloadDraft(draft);
}

export async function saveAs(): Promise<void> {
  const answer = await ask({
    title: 'Save as',
    label: 'File name',
    value: doc.name,
    action: 'Save',
    fault: (name) =>
      /^[^\\/:*?"<>|]+$/.test(name) ? undefined : 'Type a name without \\ / : * ? " < > or |.',
  });
  if (answer === undefined) return;
  doc.name = answer.replace(/(\.pharos)?\.json$/i, '');
  autosave.draft.servedVersion = undefined;
  autosave.keep();
  downloadDraft(currentDraft());
}
