import LayoutGrid from '@lucide/svelte/icons/layout-grid';
import type { Feature } from '../../feature.ts';
import { shell } from '../../state/shell.svelte.ts';

export default {
  commands: [
    {
      title: 'Gallery of games and examples…',
      icon: LayoutGrid,
      menu: 'File',
      order: 4,
      toolbar: 'end',
      run: () => shell.dialog(() => import('./GalleryDialog.svelte')),
    },
  ],
} satisfies Feature;
