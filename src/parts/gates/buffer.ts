import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay, integer } from '../settings.ts';
import { triangleSymbol } from './gate-symbol.ts';

export const buffer = definePart({
  type: 'buffer',
  title: 'Buffer',
  help: 'Passes its input on, one way only. In a timed circuit it is a delay.',
  aliases: [{ name: 'Delay' }],
  settings: {
    width: busWidth(),
    delay,
    stages: integer('How many such delays follow each other; pulses as short as one still pass.', 1, 1, 1000),
  },
  pins: ({ width }) => ({ in: input(width), out: output(width) }),
  symbol: () => triangleSymbol(false),
  lower: (pins, cells, { delay, stages }) => {
    let out = cells.buffer(pins.in);
    // The last stage is the delay that every part has.
    for (let stage = 1; stage < stages; stage++) out = cells.delay(out, delay);
    return { out };
  },
});
