import { definePart } from '../definition.ts';
import { centred, label, pinAt, placesOf } from '../drafting.ts';
import { output } from '../pins.ts';
import { choice, keyBinding } from '../settings.ts';
import { BODY, HUES, type Shape } from '../shapes.ts';
import { keySign } from './button.ts';

const TRACK = centred(4, 2);

export const toggleSwitch = definePart({
  type: 'switch',
  title: 'Switch',
  help: 'Changes between 0 and 1 at each click, or each press of its key.',
  prefix: 'SW',
  aliases: [{ name: 'SW-SPDT' }, { name: 'SW-SPST' }, { name: 'Toggle' }],
  settings: {
    value: choice('Its position at power-on.', [0, 1]),
    key: keyBinding,
    color: choice('Its colour when it is on.', HUES, 'green'),
  },
  pins: () => ({ out: output() }),
  symbol: () => ({
    bounds: TRACK,
    pins: placesOf({ out: pinAt(3, 0, 'right') }),
    shapes: [{ kind: 'rect', ...TRACK, radius: 1, ...BODY }],
  }),
  lower: (_pins, cells, { value }) => ({ out: cells.input(String(value)) }),
  device: (host) => ({ look: () => host.stored('value') }),
  face: ({ value, key, color }, look = String(value)) => {
    const on = look === '1';
    const x = on ? 1 : -1;
    const shapes: Shape[] = [
      { kind: 'rect', ...centred(3.7, 1.7), radius: 0.85, fill: on ? color : 'muted', opacity: on ? 1 : 0.3 },
      label(-x * 0.85, 0, look, { bold: true, mono: true, fill: on ? 'paper' : 'ink' }),
      { kind: 'circle', x, y: 0, radius: 0.72, fill: '#ffffff', stroke: 'ink', weight: 0.6 },
    ];
    if (keySign(key).length === 1)
      shapes.push(label(x, 0, keySign(key), { size: 0.85, bold: true, fill: '#1c2230' }));
    return { shapes, data: { on: String(on) } };
  },
  controls: ({ key }) => [{ area: TRACK, action: 'toggle', bit: 0, key: key || undefined }],
});
