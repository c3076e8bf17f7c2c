import { ONE, resize, topBit, ZERO } from '../../netlist/buses.ts';
import { definePart } from '../definition.ts';
import { centred, label, path, pinAt, placesOf } from '../drafting.ts';
import { input, output } from '../pins.ts';
import { choice, integer } from '../settings.ts';
import { BODY } from '../shapes.ts';

export const extender = definePart({
  type: 'extender',
  title: 'Bit extender',
  help: 'Widens a bus, or cuts its upper bits off. It is plain wire, with no delay.',
  aliases: [{ name: 'Sign extender', settings: { fill: 'sign' } }],
  settings: {
    inWidth: integer('The width of `in`.', 4, 1, 64),
    outWidth: integer('The width of `out`.', 8, 1, 64),
    fill: choice('What the new bits are; "pin" takes them from the pin `fill`.', [
      'zero',
      'one',
      'sign',
      'pin',
    ]),
  },
  pins: ({ inWidth, outWidth, fill }) => ({
    in: input(inWidth),
    ...(fill === 'pin' && { fill: input() }),
    out: output(outWidth),
  }),
  symbol: ({ inWidth, outWidth, fill }) => ({
    bounds: centred(4, 4),
    pins: placesOf({
      in: pinAt(-3, 0, 'left'),
      ...(fill === 'pin' && { fill: pinAt(0, 3, 'bottom', { lead: 1.35 }) }),
      out: pinAt(3, 0, 'right'),
    }),
    shapes: [
      path('M-2 -1.3L2 -2V2L-2 1.3Z', BODY),
      label(0, -0.5, `${inWidth}→${outWidth}`, { bold: true }),
      label(0, 0.65, fill, { size: 0.85, fill: 'muted' }),
    ],
  }),
  lower: (pins, _cells, { outWidth, fill }) => ({
    out: resize(pins.in, outWidth, { zero: ZERO, one: ONE, sign: topBit(pins.in), pin: pins.fill }[fill]),
  }),
});
