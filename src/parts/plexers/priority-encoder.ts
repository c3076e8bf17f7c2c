import { MAX_WIDTH, widthFor } from '../../base/bits.ts';
import type { CellBuilder } from '../../netlist/builder.ts';
import { constant, eachBit } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { eachNumbered, input, numbered, optional, output } from '../pins.ts';
import { choice, delay, flag } from '../settings.ts';
import { wayCount } from './wedge.ts';

/** The number of the highest or lowest line that is 1, or 0 if none is. */
export function encoded(
  cells: CellBuilder,
  lines: readonly Bus[],
  winner: 'highest' | 'lowest' = 'highest',
): Bus {
  const width = widthFor(lines.length);
  const order = winner === 'highest' ? [...lines.keys()] : [...lines.keys()].reverse();
  return order.reduce(
    (weaker, index) => cells.mux(lines[index], [weaker, constant(index, width)]),
    constant(0, width),
  );
}

export const priorityEncoder = definePart({
  type: 'priorityEncoder',
  title: 'Priority encoder',
  help: 'Gives the number of the highest input that is 1. With none, `out` and `any` are 0.',
  aliases: [{ name: 'Encoder' }],
  settings: {
    inputs: wayCount('The number of inputs.', 4),
    priority: choice('Which input wins.', ['highest', 'lowest']),
    bus: flag('One bus pin, `in`, in place of a pin for each input.'),
    delay,
  },
  check: ({ inputs, bus }) =>
    bus && inputs > MAX_WIDTH ? `cannot take more than ${MAX_WIDTH} inputs from a bus.` : undefined,
  pins: ({ inputs, bus }) => ({
    ...(bus
      ? { in: input(inputs) }
      : numbered('in', inputs, (index) => optional(0, 1, { label: String(index) }))),
    out: output(widthFor(inputs)),
    any: output(),
  }),
  symbol: box('ENC'),
  lower: (pins, cells, { inputs, priority, bus }) => {
    const lines = bus ? eachBit(pins.in) : eachNumbered(pins, 'in', inputs);
    return { out: encoded(cells, lines, priority), any: cells.gate('or', lines) };
  },
});
