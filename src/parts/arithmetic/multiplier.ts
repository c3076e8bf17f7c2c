import { MAX_WIDTH } from '../../base/bits.ts';
import type { CellBuilder } from '../../netlist/builder.ts';
import { concat, repeat, resize, topBit, ZERO } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay, flag } from '../settings.ts';
import { signed } from './signs.ts';

const HALF = MAX_WIDTH / 2;

/** Long multiplication in 32-bit digits, for a product that no cell can hold. */
function longProduct(cells: CellBuilder, a: Bus, b: Bus): Bus {
  const lower = (bus: Bus): Bus => resize(bus.slice(0, HALF), MAX_WIDTH);
  const upper = (bus: Bus): Bus => resize(bus.slice(HALF), MAX_WIDTH);
  const first = cells.multiply(lower(a), lower(b));
  const second = cells.add(cells.multiply(upper(a), lower(b)), upper(first));
  const third = cells.add(cells.multiply(lower(a), upper(b)), lower(second));
  const high = cells.add(cells.add(cells.multiply(upper(a), upper(b)), upper(second)), upper(third));
  return concat(first.slice(0, HALF), third.slice(0, HALF), high);
}

function fullProduct(cells: CellBuilder, a: Bus, b: Bus, signed: boolean): Bus {
  const width = a.length;
  const widened = (bus: Bus): Bus => resize(bus, 2 * width, signed ? topBit(bus) : ZERO);
  if (width <= HALF) return cells.multiply(widened(a), widened(b));
  const product = longProduct(cells, a, b).slice(0, 2 * width);
  if (!signed) return product;
  // Read as unsigned, a negative factor is 2^width too large.
  const excess = (factor: Bus, other: Bus): Bus => cells.and(repeat(topBit(factor), width), other);
  return concat(
    product.slice(0, width),
    cells.subtract(product.slice(width), cells.add(excess(a, b), excess(b, a))),
  );
}

export const multiplier = definePart({
  type: 'multiplier',
  title: 'Multiplier',
  help: 'Multiplies `a` by `b`. `product` is the lower half of the result and `high` the upper half.',
  settings: {
    width: busWidth(8),
    signed,
    whole: flag('Gives all of the result on `product`, up to 64 bits, and has no `high`.'),
    delay,
  },
  pins: ({ width, whole }) => ({
    a: input(width),
    b: input(width),
    ...(whole
      ? { product: output(Math.min(MAX_WIDTH, 2 * width), { label: 'prod' }) }
      : { product: output(width, { label: 'low' }), high: output(width) }),
  }),
  symbol: box('a × b'),
  lower: ({ a, b }, cells, { width, signed, whole }): Record<string, Bus> => {
    const result = fullProduct(cells, a, b, signed);
    return whole
      ? { product: result.slice(0, MAX_WIDTH) }
      : { product: result.slice(0, width), high: result.slice(width) };
  },
});
