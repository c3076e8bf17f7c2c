import { definePart } from '../definition.ts';
import { centred, label, path, pinAt, placesOf } from '../drafting.ts';
import { output } from '../pins.ts';
import { BODY } from '../shapes.ts';
import { startingUp } from '../storage/power-on.ts';

export const powerOnReset = definePart({
  type: 'powerOnReset',
  title: 'Power-on reset',
  help: 'Gives 1 while the circuit powers on, and 0 from then on. It takes no time, so it reaches only what acts at once.',
  prefix: 'POR',
  settings: {},
  pins: () => ({ out: output() }),
  symbol: () => ({
    bounds: centred(4, 3.2),
    pins: placesOf({ out: pinAt(3, 0, 'right') }),
    shapes: [
      { kind: 'rect', ...centred(4, 3.2), radius: 0.6, ...BODY },
      path('M-1.3 -1H-.5V-.1H1.3', { stroke: 'accent' }),
      label(0, 0.8, 'reset', { size: 0.95 }),
    ],
    caption: 'none',
  }),
  lower: (_pins, cells) => ({ out: startingUp(cells) }),
});
