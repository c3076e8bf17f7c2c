import { definePart } from '../definition.ts';
import { input, output, twoWay } from '../pins.ts';
import { choice, delay, flag } from '../settings.ts';
import { clockOn } from '../storage/control-pins.ts';
import {
  ARRAY_SETTINGS,
  arrayOf,
  arraySymbol,
  OUTPUT_ENABLE,
  readPort,
  readTiming,
  whileEnabled,
  WRITE,
} from './array.ts';
import { contentsFault } from './contents.ts';

export const ram = definePart({
  type: 'ram',
  title: 'RAM',
  help: 'Stores `d` at `address` when `write` is 1, and gives the word that is there. The output floats while `outputEnable` is 0.',
  aliases: [{ name: 'SRAM', settings: { edge: 'none', sharedBus: true } }],
  settings: {
    read: readTiming,
    edge: choice(
      'The clock edge that it writes on. With "none" it has no clock, and writes for as long as `write` is 1.',
      ['rising', 'falling', 'none'],
    ),
    sharedBus: flag('One two-way pin, `data`, in place of `d` and `q`. It is not driven while `write` is 1.'),
    delay,
    ...ARRAY_SETTINGS,
  },
  check: (settings) =>
    settings.edge === 'none' && settings.read === 'clocked'
      ? 'needs a clock edge for a clocked read.'
      : contentsFault(settings),
  pins: ({ addressWidth, width, edge, sharedBus }) => ({
    address: input(addressWidth, { label: 'addr' }),
    ...(!sharedBus && { d: input(width, { label: 'D' }) }),
    write: WRITE,
    outputEnable: OUTPUT_ENABLE,
    ...(edge !== 'none' && { clk: clockOn(edge) }),
    ...(sharedBus ? { data: twoWay(width) } : { q: output(width, { label: 'Q' }) }),
  }),
  symbol: arraySymbol('RAM'),
  lower: ({ address, d, data, write, outputEnable, clk }, cells, settings) => {
    const { edge, read, sharedBus } = settings;
    const memory = arrayOf(cells, settings);
    cells.write(memory, {
      address,
      data: d ?? data,
      enable: write,
      clock: clk,
      trigger: edge === 'none' ? 'level' : edge,
    });
    const word = readPort(
      cells,
      memory,
      { address, clk },
      { read, edge: edge === 'falling' ? edge : 'rising' },
    );
    const driving = sharedBus ? cells.and(outputEnable, cells.not(write)) : outputEnable;
    return { [sharedBus ? 'data' : 'q']: whileEnabled(cells, word, driving) };
  },
});
