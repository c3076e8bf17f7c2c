import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';

export const comparator = definePart({
  type: 'comparator',
  title: 'Comparator',
  help: 'Compares two unsigned numbers.',
  settings: { width: busWidth(4), delay },
  pins: ({ width }) => ({
    a: input(width),
    b: input(width),
    less: output(1, { label: '<' }),
    equal: output(1, { label: '=' }),
    greater: output(1, { label: '>' }),
  }),
  symbol: box('CMP'),
  lower: ({ a, b }, cells) => ({
    less: cells.less(a, b),
    equal: cells.equal(a, b),
    greater: cells.less(b, a),
  }),
});
