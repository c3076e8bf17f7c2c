import { type Bits, bitsOf } from '../../base/bits.ts';
import type { Rect } from '../../base/geometry.ts';
import { definePart } from '../definition.ts';
import { path, pinAt, placesOf } from '../drafting.ts';
import { output } from '../pins.ts';
import { busWidth, flag, word } from '../settings.ts';
import { BODY } from '../shapes.ts';
import { portOrder, portSide, radix, readout, windowLength } from './readout.ts';

function windowOf(settings: Parameters<typeof windowLength>[0]): Rect {
  const width = windowLength(settings);
  return { x: 0.4 - width, y: -1, width, height: 2 };
}

function startOf({ width, value, floating }: { width: number; value: bigint; floating: boolean }): Bits {
  return floating ? 'z'.repeat(width) : bitsOf(value, width);
}

export const inputPort = definePart({
  type: 'input',
  title: 'Input',
  help: 'An input of its sheet. On the main sheet a click sets it; on another it is a pin of the subcircuit.',
  prefix: 'in',
  aliases: [{ name: 'LOGICSTATE' }, { name: 'LOGICTOGGLE' }, { name: 'Input pin' }],
  settings: {
    width: busWidth(),
    value: word('Its value at power-on, on the main sheet.'),
    floating: flag('Starts undriven (Z) on the main sheet, in place of `value`.'),
    radix,
    side: portSide('left'),
    order: portOrder,
  },
  pins: ({ width }) => ({ out: output(width) }),
  symbol: (settings) => {
    const window = windowOf(settings);
    const inner = window.x + 0.4;
    return {
      bounds: { ...window, width: window.width + 0.9 },
      pins: placesOf({ out: pinAt(2, 0, 'right', { lead: 0.7 }) }),
      shapes: [path(`M${inner} -1H.4L1.3 0L.4 1H${inner}q-.4 0 -.4 -.4V-.6q0 -.4 .4 -.4Z`, BODY)],
      caption: 'left',
    };
  },
  lower: (_pins, cells, settings) => ({ out: cells.input(startOf(settings)) }),
  device: (host) => ({ look: () => host.read('out') }),
  face: (settings, look) =>
    readout(windowOf(settings), look ?? startOf(settings), settings.radix, look !== undefined),
  controls: (settings) => [
    settings.width === 1
      ? { area: windowOf(settings), action: 'toggle', bit: 0 }
      : { area: windowOf(settings), action: 'number' },
  ],
});
