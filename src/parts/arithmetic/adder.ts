import { topBit } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, optional, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { withCarry } from './carry.ts';

export const adder = definePart({
  type: 'adder',
  title: 'Adder',
  help: 'Adds `a`, `b` and a carry.',
  aliases: [{ name: 'Full adder', settings: { width: 1 } }],
  settings: { width: busWidth(4), delay },
  pins: ({ width }) => ({
    a: input(width),
    b: input(width),
    carryIn: optional(0, 1, { label: 'ci' }),
    sum: output(width),
    carryOut: output(1, { label: 'co' }),
  }),
  symbol: box('a + b'),
  lower: ({ a, b, carryIn }, cells) => {
    const total = withCarry(cells, 'add', a, b, carryIn);
    return { sum: total.slice(0, -1), carryOut: topBit(total) };
  },
});
