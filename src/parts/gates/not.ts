import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { triangleSymbol } from './gate-symbol.ts';

export const not = definePart({
  type: 'not',
  title: 'NOT',
  help: 'Inverts each bit.',
  aliases: [{ name: 'Inverter' }],
  settings: { width: busWidth(), delay },
  pins: ({ width }) => ({ in: input(width), out: output(width) }),
  symbol: () => triangleSymbol(true),
  lower: (pins, cells) => ({ out: cells.gate('and', [pins.in], true) }),
});
