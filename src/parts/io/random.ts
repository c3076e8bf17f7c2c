import { constant, resize } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { clockInput, output } from '../pins.ts';
import { busWidth, delay } from '../settings.ts';
import { ENABLE, RESET } from '../storage/control-pins.ts';

const STATE_WIDTH = 64;

const shiftedUp = (bus: Bus, by: number): Bus => resize([...constant(0, by), ...bus], STATE_WIDTH);
const shiftedDown = (bus: Bus, by: number): Bus => resize(bus.slice(by), STATE_WIDTH);
const rotated = (bus: Bus, by: number): Bus => [...bus.slice(by), ...bus.slice(0, by)];

export const random = definePart({
  type: 'random',
  title: 'Random source',
  help: "Gives new random bits at each rising edge. The run's seed fixes them, and `reset` starts them again.",
  aliases: [{ name: 'PRNG' }, { name: 'Dice' }],
  settings: { width: busWidth(), delay },
  pins: ({ width }) => ({ enable: ENABLE, clk: clockInput(), reset: RESET, out: output(width) }),
  symbol: box('RANDOM'),
  // Marsaglia's xorshift64. Its neighbouring states share bits, so the output mixes distant ones through an
  // adder, which unlike a multiplier is still cheap on an FPGA. Saved seeds replay through this: never change it.
  lower: ({ clk, enable, reset }, cells, { width }) => {
    const init = cells.seed();
    const next = cells.wire(STATE_WIDTH);
    const start = constant(init, STATE_WIDTH);
    const state = cells.register({
      d: next,
      clock: clk,
      enable,
      init,
      set: start.map((level) => (level ? reset[0] : 0)),
      reset: start.map((level) => (level ? 0 : reset[0])),
    });
    const first = cells.xor(state, shiftedUp(state, 13));
    const second = cells.xor(first, shiftedDown(first, 7));
    cells.drive(next, cells.xor(second, shiftedUp(second, 17)));
    const taken = (by: number): Bus => rotated(state, by).slice(0, width);
    return { out: cells.xor(cells.add(taken(0), taken(23)), taken(43)) };
  },
});
