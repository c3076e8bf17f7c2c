import { definePart } from '../definition.ts';
import { optional } from '../pins.ts';
import { clockOn, ENABLE } from './control-pins.ts';
import { FLIP_FLOP_SETTINGS, flipFlopSymbol, lowerFlipFlop, storagePins } from './flip-flop.ts';

export const tff = definePart({
  type: 'tff',
  title: 'T flip-flop',
  help: 'Toggles at each clock edge at which `t` is 1, or at every one if `t` is left open.',
  prefix: 'FF',
  aliases: [{ name: 'Toggle flip-flop' }],
  settings: FLIP_FLOP_SETTINGS,
  pins: ({ width, edge }) => ({
    t: optional(1, width),
    clk: clockOn(edge),
    enable: ENABLE,
    ...storagePins(width),
  }),
  symbol: flipFlopSymbol,
  lower: (pins, cells, settings) => lowerFlipFlop(pins, cells, settings, (q) => cells.xor(q, pins.t)),
});
