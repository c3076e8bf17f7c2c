import { topBit } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, optional, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { withCarry } from './carry.ts';

export const subtractor = definePart({
  type: 'subtractor',
  title: 'Subtractor',
  help: 'Takes `b` and a borrow from `a`.',
  settings: { width: busWidth(4), delay },
  pins: ({ width }) => ({
    a: input(width),
    b: input(width),
    borrowIn: optional(0, 1, { label: 'bi' }),
    difference: output(width, { label: 'diff' }),
    borrowOut: output(1, { label: 'bo' }),
  }),
  symbol: box('a − b'),
  lower: ({ a, b, borrowIn }, cells) => {
    const total = withCarry(cells, 'subtract', a, b, borrowIn);
    return { difference: total.slice(0, -1), borrowOut: topBit(total) };
  },
});
