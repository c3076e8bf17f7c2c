import { definePart } from '../definition.ts';
import { input } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { init } from './control-pins.ts';
import { flipFlopSymbol, prioritised, priority, storagePins } from './flip-flop.ts';

export const dLatch = definePart({
  type: 'dLatch',
  title: 'D latch',
  help: 'Follows `d` while `enable` is 1, and holds its value while it is 0.',
  prefix: 'L',
  aliases: [{ name: 'Transparent latch' }],
  settings: { width: busWidth(), init, priority, delay },
  pins: ({ width }) => ({ d: input(width), enable: input(1, { label: 'E' }), ...storagePins(width) }),
  symbol: flipFlopSymbol,
  lower: ({ d, enable, set, reset }, cells, { init, priority }) => {
    const q = cells.latch({ d, enable, init, ...prioritised(cells, set, reset, priority) });
    return { q, qn: cells.not(q) };
  },
});
