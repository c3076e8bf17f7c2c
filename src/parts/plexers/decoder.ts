import { MAX_WIDTH, widthFor } from '../../base/bits.ts';
import { times } from '../../base/lists.ts';
import { concat } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, numbered, optional, output } from '../pins.ts';
import { delay, flag } from '../settings.ts';
import { wayCount } from './wedge.ts';

export const decoder = definePart({
  type: 'decoder',
  title: 'Decoder',
  help: 'While enabled, gives 1 on the output that `select` names and 0 on the others.',
  aliases: [2, 3, 4].map((bits) => ({
    name: `DECODER_${bits}_${2 ** bits}`,
    settings: { outputs: 2 ** bits },
  })),
  settings: {
    outputs: wayCount('The number of outputs.', 4),
    bus: flag('One bus pin, `out`, in place of a pin for each output.'),
    delay,
  },
  check: ({ outputs, bus }) =>
    bus && outputs > MAX_WIDTH ? `cannot put more than ${MAX_WIDTH} outputs on a bus.` : undefined,
  pins: ({ outputs, bus }) => ({
    select: input(widthFor(outputs), { label: 'sel' }),
    enable: optional(1, 1, { label: 'en' }),
    ...(bus
      ? { out: output(outputs) }
      : numbered('out', outputs, (index) => output(1, { label: String(index) }))),
  }),
  symbol: box('DEC'),
  lower: ({ select, enable }, cells, { outputs, bus }) => {
    const lines = times(outputs, (index) => cells.and(cells.is(select, index), enable));
    return bus ? { out: concat(...lines) } : numbered('out', outputs, (index) => lines[index]);
  },
});
