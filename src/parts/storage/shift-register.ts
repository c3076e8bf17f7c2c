import { bit, concat, topBit } from '../../netlist/buses.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { optional, output } from '../pins.ts';
import { busWidth, choice, delay, edge } from '../settings.ts';
import { clockOn, ENABLE, init, LOAD, RESET } from './control-pins.ts';

export const shiftRegister = definePart({
  type: 'shiftRegister',
  title: 'Shift register',
  help: 'Shifts `serialIn` in at each enabled clock edge. `load` takes `d` instead, enabled or not.',
  settings: {
    width: busWidth(8),
    direction: choice('Left is towards the highest bit.', ['left', 'right']),
    init,
    edge,
    delay,
  },
  pins: ({ width, edge }) => ({
    d: optional(0, width, { label: 'D' }),
    serialIn: optional(0, 1, { label: 'in' }),
    load: LOAD,
    enable: ENABLE,
    clk: clockOn(edge),
    reset: RESET,
    q: output(width, { label: 'Q' }),
    serialOut: output(1, { label: 'out' }),
  }),
  symbol: box('SHIFT', { minWidth: 8 }),
  lower: ({ d, serialIn, load, enable, clk, reset }, cells, { width, direction, init, edge }) => {
    const next = cells.wire(width);
    const q = cells.register({ d: next, clock: clk, enable: cells.or(enable, load), reset, init, edge });
    const left = direction === 'left';
    const shifted = left ? concat(serialIn, q.slice(0, -1)) : concat(q.slice(1), serialIn);
    cells.drive(next, cells.mux(load, [shifted, d]));
    return { q, serialOut: left ? topBit(q) : bit(q, 0) };
  },
});
