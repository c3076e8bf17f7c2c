import { concat, topBit } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { signed } from './signs.ts';

export const comparator = definePart({
  type: 'comparator',
  title: 'Comparator',
  help: 'Says whether `a` is less than, equal to or greater than `b`.',
  settings: { width: busWidth(4), signed, delay },
  pins: ({ width }) => ({
    a: input(width),
    b: input(width),
    less: output(1, { label: '<' }),
    equal: output(1, { label: '=' }),
    greater: output(1, { label: '>' }),
  }),
  symbol: box('CMP'),
  lower: ({ a, b }, cells, { signed }) => {
    // Exchanging the sign bits turns a signed order into an unsigned one.
    const [left, right] = signed
      ? [concat(a.slice(0, -1), topBit(b)), concat(b.slice(0, -1), topBit(a))]
      : [a, b];
    return { less: cells.less(left, right), equal: cells.equal(a, b), greater: cells.less(right, left) };
  },
});
