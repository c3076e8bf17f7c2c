import { shell } from '../state/shell.svelte.ts';
import { startPlacing } from '../tools/placing.ts';
import type { Entry } from './entries.ts';
import PartSearch from './PartSearch.svelte';

export async function searchAndPlace(): Promise<void> {
  // It is loaded with the page, so that no key that follows the shortcut is lost.
  const entry = await shell.dialog<object, Entry>(async () => ({ default: PartSearch }));
  if (entry) startPlacing(entry);
}
