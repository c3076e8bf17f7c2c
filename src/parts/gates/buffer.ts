import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { triangleSymbol } from './gate-symbol.ts';

export const buffer = definePart({
  type: 'buffer',
  title: 'Buffer',
  help: 'Passes its input on, one way only. In a timed circuit it is a delay.',
  aliases: [{ name: 'Delay' }],
  settings: { width: busWidth(), delay },
  pins: ({ width }) => ({ in: input(width), out: output(width) }),
  symbol: () => triangleSymbol(false),
  lower: (pins, cells) => ({ out: cells.buffer(pins.in) }),
});
