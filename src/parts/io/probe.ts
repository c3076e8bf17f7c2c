import type { Rect } from '../../base/geometry.ts';
import { definePart } from '../definition.ts';
import { pinAt, placesOf } from '../drafting.ts';
import { input } from '../pins.ts';
import { busWidth } from '../settings.ts';
import { radix, readout, windowLength } from './readout.ts';

function windowOf(settings: Parameters<typeof windowLength>[0]): Rect {
  return { x: -1, y: -1, width: windowLength(settings), height: 2 };
}

export const probe = definePart({
  type: 'probe',
  title: 'Probe',
  help: 'Shows the value of a net, without being a port of its sheet.',
  prefix: 'P',
  settings: { width: busWidth(), radix },
  pins: ({ width }) => ({ in: input(width) }),
  symbol: (settings) => ({
    bounds: windowOf(settings),
    pins: placesOf({ in: pinAt(-2, 0, 'left') }),
    shapes: [{ kind: 'rect', ...windowOf(settings), radius: 0.4, fill: 'panel', stroke: 'muted' }],
    caption: 'right',
  }),
  device: (host) => ({ look: () => host.read('in') }),
  face: (settings, look) => readout(windowOf(settings), look, settings.radix, true),
});
