import Footprints from '@lucide/svelte/icons/footprints';
import type { Feature } from '../../feature.ts';
import { probeAt } from '../analyser/instruments.svelte.ts';
import { question } from './question.svelte.ts';

export default {
  commands: [
    {
      title: 'Why is it so?',
      icon: Footprints,
      shortcuts: ['W'],
      menu: 'Simulate',
      order: 61,
      context: ['net', 'part'],
      enabled: (place) => probeAt(place) !== undefined,
      run(place) {
        const probe = probeAt(place);
        return probe && question.ask(probe);
      },
    },
  ],
  panels: [
    { id: 'why', title: 'Why?', icon: Footprints, order: 20, load: () => import('./WhyPanel.svelte') },
  ],
  highlights: () => (question.answer ? [{ tone: 'warning', places: question.answer.places }] : []),
} satisfies Feature;
