import type { Rect } from '../../base/geometry.ts';
import { definePart } from '../definition.ts';
import { path, pinAt, placesOf } from '../drafting.ts';
import { input } from '../pins.ts';
import { busWidth } from '../settings.ts';
import { BODY } from '../shapes.ts';
import { portOrder, portSide, radix, readout, windowLength } from './readout.ts';

function windowOf(settings: Parameters<typeof windowLength>[0]): Rect {
  return { x: -1, y: -1, width: windowLength(settings), height: 2 };
}

export const outputPort = definePart({
  type: 'output',
  title: 'Output',
  help: 'An output of its sheet, which shows its value. On any sheet but the main one it is a pin of the subcircuit.',
  prefix: 'out',
  aliases: [{ name: 'LOGICPROBE' }, { name: 'Output pin' }],
  settings: { width: busWidth(), radix, side: portSide('right'), order: portOrder },
  pins: ({ width }) => ({ in: input(width) }),
  symbol: (settings) => {
    const window = windowOf(settings);
    const end = window.width - 1;
    return {
      bounds: { ...window, width: window.width + 0.9 },
      pins: placesOf({ in: pinAt(-2, 0, 'left') }),
      shapes: [path(`M-.6 -1H${end}l.9 1l-.9 1H-.6q-.4 0 -.4 -.4V-.6q0 -.4 .4 -.4Z`, BODY)],
      caption: 'right',
    };
  },
  device: (host) => ({ look: () => host.read('in') }),
  face: (settings, look) => readout(windowOf(settings), look, settings.radix, true),
});
