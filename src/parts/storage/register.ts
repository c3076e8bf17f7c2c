import { constant } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, delay, edge } from '../settings.ts';
import { CLEAR, clockOn, ENABLE, init, RESET } from './control-pins.ts';
import { clockedRegister, edgeAtPowerOn } from './power-on.ts';

export const register = definePart({
  type: 'register',
  title: 'Register',
  help: 'Stores a word at each enabled clock edge. `clear` gives 0 at the edge, enabled or not; `reset` does so at once.',
  settings: { width: busWidth(8), init, edge, edgeAtPowerOn, delay },
  pins: ({ width, edge }) => ({
    d: input(width, { label: 'D' }),
    enable: ENABLE,
    clear: CLEAR,
    clk: clockOn(edge),
    reset: RESET,
    q: output(width, { label: 'Q' }),
  }),
  symbol: box('REG'),
  lower: ({ d, enable, clear, clk, reset }, cells, { width, init, edge, edgeAtPowerOn }) => ({
    q: clockedRegister(
      cells,
      {
        d: cells.mux(clear, [d, constant(0, width)]),
        clock: clk,
        enable: cells.or(enable, clear),
        reset,
        init,
        edge,
      },
      edgeAtPowerOn,
    ),
  }),
});
