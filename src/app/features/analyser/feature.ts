import Activity from '@lucide/svelte/icons/activity';
import OctagonPause from '@lucide/svelte/icons/octagon-pause';
import type { Command, Feature } from '../../feature.ts';
import type { Probe } from '../../../simulation/instruments/probe.ts';
import { run } from '../../state/run.svelte.ts';
import { shell } from '../../state/shell.svelte.ts';
import { askForValue, breakAt } from './breaking.ts';
import { analyserApi, instruments, probeAt } from './instruments.svelte.ts';
import MomentBanner from './MomentBanner.svelte';

function onNet(
  title: string,
  order: number,
  act: (probe: Probe) => unknown,
  more?: Partial<Command>,
): Command {
  return {
    title,
    order,
    menu: 'Simulate',
    context: ['net', 'part'],
    enabled: (place) => probeAt(place) !== undefined,
    run: (place) => act(probeAt(place) as Probe),
    ...more,
  };
}

function addLane(probe: Probe): void {
  instruments.add(probe);
  shell.panel = 'analyser';
}

async function step(kind: 'edge' | 'round'): Promise<void> {
  await run.pause();
  await analyserApi.step(kind);
}

export default {
  commands: [
    {
      title: 'Step one clock edge',
      shortcuts: ['Shift+F9'],
      menu: 'Simulate',
      order: 13,
      run: () => step('edge'),
    },
    {
      title: 'Step one round of settling',
      shortcuts: ['F9'],
      menu: 'Simulate',
      order: 14,
      run: () => step('round'),
    },
    onNet('Add to the analyser', 60, addLane, { icon: Activity, shortcuts: ['A'] }),
    onNet('Break when it changes', 62, (probe) => breakAt({ probe }), { icon: OctagonPause }),
    onNet('Break at a value…', 63, askForValue),
    {
      title: 'Break when a problem appears',
      menu: 'Simulate',
      order: 64,
      checked: () => instruments.atProblems,
      run: () => instruments.change({ atProblems: !instruments.atProblems }),
    },
  ],
  panels: [
    {
      id: 'analyser',
      title: 'Analyser',
      icon: Activity,
      order: 10,
      load: () => import('./AnalyserPanel.svelte'),
    },
  ],
  banners: [MomentBanner],
  highlights: () => {
    const place = run.state === 'paused' ? instruments.report?.hit?.place : undefined;
    return place ? [{ tone: 'warning', places: [place] }] : [];
  },
} satisfies Feature;
