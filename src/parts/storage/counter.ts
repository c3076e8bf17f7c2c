import { allOnes } from '../../base/bits.ts';
import { concat, constant, ONE, repeat } from '../../netlist/buses.ts';
import { boxSymbol } from '../box.ts';
import { definePart } from '../definition.ts';
import { optional, output } from '../pins.ts';
import { busWidth, choice, delay, edge, word } from '../settings.ts';
import { CLEAR, clockOn, ENABLE, init, LOAD, RESET } from './control-pins.ts';
import { clockedRegister, edgeAtPowerOn } from './power-on.ts';

export const counter = definePart({
  type: 'counter',
  title: 'Counter',
  help:
    'Counts enabled clock edges from 0 up to `limit`, or down while `down` is 1. At an edge, `clear` beats `load`, ' +
    'and neither needs `enable`; `reset` acts at once. `carry` is 1 while it is enabled and at its last count.',
  aliases: [4, 8].map((width) => ({ name: `COUNTER_${width}`, settings: { width } })),
  settings: {
    width: busWidth(4),
    limit: word('The highest count; 0 stands for the highest that the width holds.'),
    atLimit: choice('What follows the last count: the first again, no change, the next number, or `d`.', [
      'wrap',
      'stop',
      'continue',
      'load',
    ]),
    init,
    edge,
    edgeAtPowerOn,
    delay,
  },
  pins: ({ width, edge }) => ({
    d: optional(0, width, { label: 'D' }),
    load: LOAD,
    down: optional(0),
    enable: ENABLE,
    clear: CLEAR,
    clk: clockOn(edge),
    reset: RESET,
    q: output(width, { label: 'Q' }),
    carry: output(),
  }),
  symbol: ({ limit }, pins) =>
    boxSymbol(limit && limit < 100_000n ? `0…${limit}` : 'COUNT', pins, { minWidth: 8 }),
  lower: (
    { d, load, down, enable, clear, clk, reset },
    cells,
    { width, limit, atLimit, init, edge, edgeAtPowerOn },
  ) => {
    const next = cells.wire(width);
    const q = clockedRegister(
      cells,
      {
        d: next,
        clock: clk,
        enable: cells.or(enable, load, clear),
        reset,
        init,
        edge,
      },
      edgeAtPowerOn,
    );
    const [zero, highest] = [constant(0, width), constant(limit || allOnes(width), width)];
    const atEnd = cells.equal(q, cells.mux(down, [highest, zero]));
    const stepped = cells.add(q, concat(ONE, repeat(down, width - 1)));
    const afterEnd = {
      wrap: () => (limit ? cells.mux(down, [zero, highest]) : undefined),
      stop: () => q,
      continue: () => undefined,
      load: () => d,
    }[atLimit]();
    const counted = afterEnd ? cells.mux(atEnd, [stepped, afterEnd]) : stepped;
    cells.drive(next, cells.mux(clear, [cells.mux(load, [counted, d]), zero]));
    return { q, carry: cells.and(atEnd, enable) };
  },
});
