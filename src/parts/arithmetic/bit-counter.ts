import { widthFor } from '../../base/bits.ts';
import type { CellBuilder } from '../../netlist/builder.ts';
import { resize } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';

function onesIn(cells: CellBuilder, bus: Bus): Bus {
  if (bus.length <= 1) return bus;
  const middle = Math.ceil(bus.length / 2);
  const [low, high] = [bus.slice(1, middle), bus.slice(middle)].map((half) =>
    resize(onesIn(cells, half), widthFor(bus.length + 1)),
  );
  return cells.add(low, high, bus.slice(0, 1));
}

export const bitCounter = definePart({
  type: 'bitCounter',
  title: 'Bit counter',
  help: 'Counts the bits of a bus that are 1.',
  aliases: [{ name: 'Population count' }],
  settings: { width: busWidth(8), delay },
  pins: ({ width }) => ({ in: input(width, { label: '' }), out: output(widthFor(width + 1), { label: '' }) }),
  symbol: box('ONES'),
  lower: (pins, cells) => ({ out: onesIn(cells, pins.in) }),
});
