import { ZERO } from '../../netlist/buses.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { init } from './control-pins.ts';
import { flipFlopSymbol } from './flip-flop.ts';

export const srLatch = definePart({
  type: 'srLatch',
  title: 'SR latch',
  help: '`s` sets it and `r` resets it, with no clock. With both at 1, both outputs are 0 and it is reported.',
  prefix: 'L',
  aliases: [{ name: 'RS latch' }],
  settings: { width: busWidth(), init, delay },
  pins: ({ width }) => ({ s: input(width), r: input(width), q: output(width), qn: output(width) }),
  symbol: flipFlopSymbol,
  lower: ({ s, r }, cells, { init }) => {
    const q = cells.latch({ d: s, enable: ZERO, set: s, reset: r, init });
    return { q, qn: cells.gate('or', [q, s], true) };
  },
});
