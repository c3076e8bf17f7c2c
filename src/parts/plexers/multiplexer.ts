import { widthFor } from '../../base/bits.ts';
import { constant } from '../../netlist/buses.ts';
import { definePart } from '../definition.ts';
import { eachNumbered, input, numbered, optional, output } from '../pins.ts';
import { busWidth, choice, delay, flag } from '../settings.ts';
import { selectSide, wayCount, wedgeSymbol } from './wedge.ts';

export const multiplexer = definePart({
  type: 'multiplexer',
  title: 'Multiplexer',
  help: 'Passes on the input that `select` names, or 0 if there is none of that number.',
  aliases: [2, 4, 8].map((inputs) => ({ name: `MUX_${inputs}`, settings: { inputs } })),
  settings: {
    inputs: wayCount('The number of inputs.', 2),
    width: busWidth(),
    enablePin: flag('Adds the pin `enable`.'),
    disabled: choice('The output while `enable` is 0.', ['zero', 'floating']),
    selectSide,
    delay,
  },
  pins: ({ inputs, width, enablePin }) => ({
    ...numbered('in', inputs, () => input(width)),
    select: input(widthFor(inputs)),
    ...(enablePin && { enable: optional(1) }),
    out: output(width),
  }),
  symbol: (settings) => wedgeSymbol('left', settings.inputs, settings),
  lower: (pins, cells, { inputs, width, enablePin, disabled }) => {
    const out = cells.mux(pins.select, eachNumbered(pins, 'in', inputs));
    if (!enablePin) return { out };
    return {
      out:
        disabled === 'floating'
          ? cells.tristate(out, pins.enable)
          : cells.mux(pins.enable, [constant(0, width), out]),
    };
  },
});
