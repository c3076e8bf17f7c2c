import { definePart } from '../definition.ts';
import { input } from '../pins.ts';
import { clockOn, ENABLE } from './control-pins.ts';
import { enablePin, FLIP_FLOP_SETTINGS, flipFlopSymbol, lowerFlipFlop, storagePins } from './flip-flop.ts';

export const jkff = definePart({
  type: 'jkff',
  title: 'JK flip-flop',
  help: 'At each clock edge `j` sets it, `k` resets it, and both together toggle it.',
  prefix: 'FF',
  settings: { ...FLIP_FLOP_SETTINGS, enablePin },
  pins: ({ width, edge, enablePin }) => ({
    j: input(width),
    clk: clockOn(edge),
    k: input(width),
    ...(enablePin && { enable: ENABLE }),
    ...storagePins(width),
  }),
  symbol: flipFlopSymbol,
  lower: (pins, cells, settings) =>
    lowerFlipFlop(pins, cells, settings, (q, qn) => {
      const keep = cells.not(pins.k);
      // The third term lets `j` set a flip-flop that holds X.
      return cells.or(cells.and(pins.j, qn), cells.and(keep, q), cells.and(pins.j, keep));
    }),
});
