import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { triangleSymbol } from './gate-symbol.ts';

export const tristate = definePart({
  type: 'tristate',
  title: 'Tristate buffer',
  help: 'Drives its output while `enable` is 1, and lets it float otherwise, so that several can share a bus.',
  aliases: [{ name: 'TRIBUFFER' }, { name: 'Driver' }, { name: 'Controlled buffer' }],
  settings: { width: busWidth(), delay },
  pins: ({ width }) => ({ in: input(width), enable: input(), out: output(width) }),
  symbol: () => triangleSymbol(false, true),
  lower: (pins, cells) => ({ out: cells.tristate(pins.in, pins.enable) }),
});
