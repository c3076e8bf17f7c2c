import CornerLeftUp from '@lucide/svelte/icons/corner-left-up';
import PanelLeft from '@lucide/svelte/icons/panel-left';
import ScanSearch from '@lucide/svelte/icons/scan-search';
import SunMoon from '@lucide/svelte/icons/sun-moon';
import type { Radix } from '../../../base/bits.ts';
import type { Place } from '../../../base/problems.ts';
import { placedSheet } from '../../../document/circuit.ts';
import { busRadix, showValues } from '../../canvas/display.ts';
import { FIT, ZOOM_IN, ZOOM_OUT } from '../../commands/zooming.ts';
import type { Command, Feature } from '../../feature.ts';
import { camera, NATURAL_SCALE } from '../../state/camera.svelte.ts';
import { shell } from '../../state/shell.svelte.ts';
import { view } from '../../state/view.svelte.ts';

const RADIXES: readonly Radix[] = ['hex', 'decimal', 'signed', 'binary'];

function isSubcircuit({ part }: Place): boolean {
  return view.sheet.parts.some((each) => each.id === part && placedSheet(each) !== undefined);
}

export default {
  commands: [
    ZOOM_IN,
    ZOOM_OUT,
    FIT,
    {
      title: 'Actual size',
      shortcuts: ['0'],
      menu: 'View',
      order: 13,
      run: () => camera.zoom(NATURAL_SCALE / camera.shot.scale),
    },
    {
      title: 'Look inside',
      icon: ScanSearch,
      shortcuts: ['Enter'],
      menu: 'View',
      order: 0,
      context: ['part'],
      opens: true,
      enabled: isSubcircuit,
      run: ({ part = '' }) => view.enter(part),
    },
    {
      title: 'Back to the outer sheet',
      icon: CornerLeftUp,
      shortcuts: ['Alt+ArrowUp', 'U'],
      menu: 'View',
      order: 1,
      context: ['canvas'],
      enabled: () => Boolean(view.path?.length),
      run: () => view.showPath(view.path?.slice(0, -1) ?? []),
    },
    {
      title: 'Show pin states and bus values',
      menu: 'View',
      order: 30,
      checked: () => showValues.value,
      run: () => (showValues.value = !showValues.value),
    },
    ...RADIXES.map((radix): Command => ({
      title: `Buses in ${radix === 'signed' ? 'signed decimal' : radix}`,
      menu: 'View',
      order: 40,
      checked: () => busRadix.value === radix,
      run: () => (busRadix.value = radix),
    })),
    {
      title: 'Show or hide the sidebar',
      icon: PanelLeft,
      shortcuts: ['Mod+B'],
      menu: 'View',
      order: 96,
      toolbar: 'end',
      run: () => (shell.sidebar.value = !shell.sidebar.value),
    },
    {
      title: 'Switch between light and dark theme',
      icon: SunMoon,
      menu: 'View',
      order: 97,
      toolbar: 'end',
      run: () => (shell.themeChoice.value = shell.theme === 'dark' ? 'light' : 'dark'),
    },
    {
      title: "Follow the system's theme",
      menu: 'View',
      order: 98,
      checked: () => shell.themeChoice.value === 'system',
      run: () => (shell.themeChoice.value = shell.themeChoice.value === 'system' ? shell.theme : 'system'),
    },
  ],
} satisfies Feature;
