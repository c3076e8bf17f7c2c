import { widthFor } from '../../base/bits.ts';
import { constant, ONE } from '../../netlist/buses.ts';
import { definePart } from '../definition.ts';
import { input, numbered, optional, output } from '../pins.ts';
import { busWidth, delay, flag, word } from '../settings.ts';
import { selectSide, wayCount, wedgeSymbol } from './wedge.ts';

export const demultiplexer = definePart({
  type: 'demultiplexer',
  title: 'Demultiplexer',
  help: 'Passes its input to the output that `select` names.',
  aliases: [{ name: 'DEMUX' }],
  settings: {
    outputs: wayCount('The number of outputs.', 2),
    width: busWidth(),
    idle: word('The value of the other outputs.'),
    floating: flag('The other outputs float, in place of `idle`.'),
    enablePin: flag('Adds the pin `enable`; while it is 0, no output is chosen.'),
    selectSide,
    delay,
  },
  pins: ({ outputs, width, enablePin }) => ({
    in: input(width),
    select: input(widthFor(outputs)),
    ...(enablePin && { enable: optional(1) }),
    ...numbered('out', outputs, () => output(width)),
  }),
  symbol: (settings) => wedgeSymbol('right', settings.outputs, settings),
  lower: ({ in: data, select, enable = ONE }, cells, { outputs, width, idle, floating }) =>
    numbered('out', outputs, (index) => {
      const chosen = cells.and(cells.is(select, index), enable);
      return floating ? cells.tristate(data, chosen) : cells.mux(chosen, [constant(idle, width), data]);
    }),
});
