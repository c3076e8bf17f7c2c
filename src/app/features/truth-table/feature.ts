import Grid3x3 from '@lucide/svelte/icons/grid-3x3';
import Table2 from '@lucide/svelte/icons/table-2';
import { findSheet } from '../../../document/circuit.ts';
import type { Feature } from '../../feature.ts';
import { doc } from '../../state/document.svelte.ts';
import { shell } from '../../state/shell.svelte.ts';

function open(sheet?: string): Promise<unknown> {
  return shell.dialog(() => import('./TruthTableDialog.svelte'), { sheet });
}

export default {
  commands: [
    {
      title: 'New sheet from a truth table or expression…',
      icon: Grid3x3,
      menu: 'Sheet',
      order: 12,
      run: () => open(),
    },
    {
      title: 'Show the truth table',
      icon: Table2,
      menu: 'Sheet',
      order: 40,
      context: ['sheet', 'canvas'],
      enabled: ({ sheet }) => !findSheet(doc.circuit, sheet)?.machine,
      run: ({ sheet }) => open(sheet),
    },
  ],
} satisfies Feature;
