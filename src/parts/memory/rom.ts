import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { delay, edge } from '../settings.ts';
import { clockOn } from '../storage/control-pins.ts';
import {
  ARRAY_SETTINGS,
  arrayOf,
  arraySymbol,
  OUTPUT_ENABLE,
  readPort,
  readTiming,
  whileEnabled,
} from './array.ts';
import { contentsFault } from './contents.ts';

export const rom = definePart({
  type: 'rom',
  title: 'ROM',
  help: 'Gives the word at `address`. `q` floats while `outputEnable` is 0.',
  aliases: [{ name: 'Lookup table' }, { name: 'EPROM' }],
  settings: { read: readTiming, edge, delay, ...ARRAY_SETTINGS },
  check: contentsFault,
  pins: ({ addressWidth, width, read, edge }) => ({
    address: input(addressWidth, { label: 'addr' }),
    outputEnable: OUTPUT_ENABLE,
    ...(read === 'clocked' && { clk: clockOn(edge) }),
    q: output(width, { label: 'Q' }),
  }),
  symbol: arraySymbol('ROM'),
  lower: ({ address, clk, outputEnable }, cells, settings) => ({
    q: whileEnabled(
      cells,
      readPort(cells, arrayOf(cells, settings), { address, clk }, settings),
      outputEnable,
    ),
  }),
});
