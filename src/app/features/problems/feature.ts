import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
import type { Feature } from '../../feature.ts';
import { shell } from '../../state/shell.svelte.ts';
import { problems } from './problems.svelte.ts';

export default {
  commands: [
    {
      title: 'Show problems',
      icon: TriangleAlert,
      shortcuts: ['Mod+Shift+M'],
      menu: 'View',
      order: 50,
      run: () => (shell.panel = shell.panel === 'problems' ? undefined : 'problems'),
    },
  ],
  panels: [
    {
      id: 'problems',
      title: 'Problems',
      icon: TriangleAlert,
      order: 0,
      load: () => import('./ProblemsPanel.svelte'),
      badge() {
        const { length, 0: worst } = problems.all;
        return worst && { text: String(length), tone: worst.rank === 'warning' ? 'warning' : 'bad' };
      },
    },
  ],
  highlights: () => [
    {
      tone: 'bad',
      places: problems.all
        .filter(({ rank }) => rank !== 'warning')
        .flatMap(({ code, places }) => (code === 'floating' ? [] : places)),
    },
  ],
} satisfies Feature;
