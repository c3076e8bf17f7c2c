import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { negated } from './signs.ts';

export const negator = definePart({
  type: 'negator',
  title: 'Negator',
  help: "Gives the two's complement of a number.",
  settings: { width: busWidth(8), delay },
  pins: ({ width }) => ({ in: input(width, { label: '' }), out: output(width, { label: '' }) }),
  symbol: box('NEG'),
  lower: (pins, cells) => ({ out: negated(cells, pins.in) }),
});
