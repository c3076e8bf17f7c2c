import { definePart } from '../definition.ts';
import { input } from '../pins.ts';
import { clockOn, ENABLE } from './control-pins.ts';
import { enablePin, FLIP_FLOP_SETTINGS, flipFlopSymbol, lowerFlipFlop, storagePins } from './flip-flop.ts';

export const srff = definePart({
  type: 'srff',
  title: 'SR flip-flop',
  help: 'At each clock edge `s` sets it and `r` resets it. With both at 1, `r` wins.',
  prefix: 'FF',
  aliases: [{ name: 'RS flip-flop' }],
  settings: { ...FLIP_FLOP_SETTINGS, enablePin },
  pins: ({ width, edge, enablePin }) => ({
    s: input(width),
    clk: clockOn(edge),
    r: input(width),
    ...(enablePin && { enable: ENABLE }),
    ...storagePins(width),
  }),
  symbol: flipFlopSymbol,
  lower: (pins, cells, settings) =>
    lowerFlipFlop(pins, cells, settings, (q) => cells.and(cells.or(q, pins.s), cells.not(pins.r))),
});
