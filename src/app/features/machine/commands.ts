import CirclePlus from '@lucide/svelte/icons/circle-plus';
import CircuitBoard from '@lucide/svelte/icons/circuit-board';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import Table from '@lucide/svelte/icons/table';
import Trash2 from '@lucide/svelte/icons/trash-2';
import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
import type { Command } from '../../feature.ts';
import { shell } from '../../state/shell.svelte.ts';
import { view } from '../../state/view.svelte.ts';
import { chosen } from './chosen.svelte.ts';

export function onDiagram(): boolean {
  return view.sheet.machine !== undefined && !shell.embedded;
}

export function withActions(
  name: 'newMachine' | 'addStateInSight' | 'deleteChosen' | 'layOutAnew' | 'turnIntoGates',
): () => Promise<unknown> {
  return async () => (await import('./actions.ts'))[name]();
}

export const ADD_STATE: Command = {
  title: 'Add a state',
  icon: CirclePlus,
  shortcuts: ['S'],
  enabled: onDiagram,
  run: withActions('addStateInSight'),
};

export const DELETE: Command = {
  title: 'Delete the state or transition',
  icon: Trash2,
  shortcuts: ['Delete', 'Backspace'],
  enabled: () => onDiagram() && chosen.item !== undefined,
  run: withActions('deleteChosen'),
};

export const SETTINGS: Command = {
  title: 'Ports, clock and codes',
  icon: SlidersHorizontal,
  menu: 'Sheet',
  order: 50,
  enabled: onDiagram,
  checked: () => chosen.docked,
  run() {
    chosen.docked = !chosen.docked || chosen.item !== undefined;
    chosen.choose();
  },
};

export const LAY_OUT: Command = {
  title: 'Lay out the state diagram',
  icon: WandSparkles,
  menu: 'Sheet',
  order: 50,
  enabled: onDiagram,
  run: withActions('layOutAnew'),
};

export const SHOW_TABLE: Command = {
  title: 'Show the transition table',
  icon: Table,
  menu: 'Sheet',
  order: 51,
  enabled: onDiagram,
  run: () => shell.dialog(() => import('./TableDialog.svelte')),
};

export const SHOW_GATES: Command = {
  title: 'Show the state machine’s gates',
  icon: CircuitBoard,
  menu: 'Sheet',
  order: 52,
  enabled: onDiagram,
  run: () => shell.dialog(() => import('./GatesDialog.svelte')),
};
