import { widthFor } from '../../base/bits.ts';
import { times } from '../../base/lists.ts';
import { resize } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay, integer } from '../settings.ts';

export const bitSelector = definePart({
  type: 'bitSelector',
  title: 'Bit selector',
  help: 'Picks one bit, or one group of bits, out of a bus. Bits past the end are 0.',
  settings: { width: busWidth(8), group: integer('The bits in a group.', 1, 1, 64), delay },
  pins: ({ width, group }) => ({
    in: input(width),
    select: input(widthFor(Math.ceil(width / group)), { label: 'sel' }),
    out: output(group, { label: '' }),
  }),
  symbol: box('PICK'),
  lower: (pins, cells, { width, group }) => ({
    out: cells.mux(
      pins.select,
      times(Math.ceil(width / group), (index) => resize(pins.in.slice(index * group), group)),
    ),
  }),
});
