import { doc } from '../../state/document.svelte.ts';
import { shell } from '../../state/shell.svelte.ts';

export function toggleTiming(): void {
  doc.edit('Change timing', ({ timing, ...rest }) =>
    timing === 'timed' ? rest : { ...rest, timing: 'timed' },
  );
}

export function showRunSettings(): Promise<unknown> {
  return shell.dialog(() => import('./SettingsDialog.svelte'));
}
