import { definePart } from '../definition.ts';
import { input } from '../pins.ts';
import { clockOn, ENABLE } from './control-pins.ts';
import { FLIP_FLOP_SETTINGS, flipFlopSymbol, lowerFlipFlop, storagePins } from './flip-flop.ts';

export const dff = definePart({
  type: 'dff',
  title: 'D flip-flop',
  help: 'Stores `d` at each clock edge. `set` and `reset` act at once.',
  prefix: 'FF',
  aliases: [{ name: 'DTFF' }],
  settings: FLIP_FLOP_SETTINGS,
  pins: ({ width, edge }) => ({ d: input(width), clk: clockOn(edge), enable: ENABLE, ...storagePins(width) }),
  symbol: flipFlopSymbol,
  lower: (pins, cells, settings) => lowerFlipFlop(pins, cells, settings, () => pins.d),
});
