import FilePlus from '@lucide/svelte/icons/file-plus';
import FolderOpen from '@lucide/svelte/icons/folder-open';
import History from '@lucide/svelte/icons/history';
import Printer from '@lucide/svelte/icons/printer';
import Save from '@lucide/svelte/icons/save';
import type { Feature } from '../../feature.ts';
import { shell } from '../../state/shell.svelte.ts';
import AutosaveFailures from './AutosaveFailures.svelte';
import AutosaveStatus from './AutosaveStatus.svelte';
import { attemptOpening, openAtStart, openNew } from './opening.ts';
import { droppedFiles, type Picked, pickFiles } from './picking.ts';
import { save, saveAs } from './saving.ts';

function open(picking: Promise<Picked>): Promise<void> {
  return attemptOpening(async () => {
    const [picked, { openPicked }] = await Promise.all([picking, import('./importing.ts')]);
    await openPicked(picked);
  });
}

const pictures = (): Promise<typeof import('./pictures.ts')> => import('./pictures.ts');

export default {
  commands: [
    { title: 'New circuit', icon: FilePlus, shortcuts: ['Alt+N'], menu: 'File', order: 0, run: openNew },
    {
      title: 'Open…',
      icon: FolderOpen,
      shortcuts: ['Mod+O'],
      menu: 'File',
      order: 1,
      run: () => open(pickFiles()),
    },
    { title: 'Open a folder…', menu: 'File', order: 2, run: () => open(pickFiles(true)) },
    {
      title: 'Recent work…',
      icon: History,
      menu: 'File',
      order: 3,
      run: () => shell.dialog(() => import('./RecentDialog.svelte')),
    },
    { title: 'Save', icon: Save, shortcuts: ['Mod+S'], menu: 'File', order: 10, toolbar: 'end', run: save },
    { title: 'Save as…', shortcuts: ['Mod+Shift+S'], menu: 'File', order: 11, run: saveAs },
    {
      title: 'Export the sheet as SVG',
      menu: 'File',
      order: 20,
      run: async () => (await pictures()).exportSvg(),
    },
    {
      title: 'Export the sheet as PNG',
      menu: 'File',
      order: 21,
      run: async () => (await pictures()).exportPng(),
    },
    {
      title: 'Print all sheets…',
      icon: Printer,
      shortcuts: ['Mod+P'],
      menu: 'File',
      order: 40,
      run: async () => (await pictures()).printSheets(),
    },
  ],
  statusItems: [AutosaveStatus],
  banners: [AutosaveFailures],
  start: openAtStart,
  drop(transfer) {
    if (!shell.embedded) void open(droppedFiles(transfer));
    return !shell.embedded;
  },
} satisfies Feature;
