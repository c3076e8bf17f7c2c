import type { CellBuilder } from '../../netlist/builder.ts';
import { constant } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { box } from '../box.ts';
import { definePart } from '../definition.ts';
import { HEX_DIGITS } from '../displays/digit.ts';
import { input, optional, output } from '../pins.ts';
import { delay, flag } from '../settings.ts';

/** The segments, `a` lowest, of the figure that `value` names; none if there is no such figure. */
export function segmentLines(cells: CellBuilder, value: Bus, figures: readonly string[]): Bus {
  return cells.mux(
    value,
    figures.map((figure) => Array.from('abcdefg', (segment) => Number(figure.includes(segment)))),
  );
}

export const segmentDecoder = definePart({
  type: 'segmentDecoder',
  title: '7-segment decoder',
  help: 'Turns a 4-bit number into the segments of its digit, `a` as bit 0. All are 0 while `blank` is 1.',
  aliases: [{ name: 'BCD to 7-segment' }],
  settings: { hex: flag('Gives A to F for 10 to 15; otherwise they are blank.', true), delay },
  pins: () => ({ in: input(4), blank: optional(0), segments: output(7, { label: 'a…g' }) }),
  symbol: box('7-SEG'),
  lower: (pins, cells, { hex }) => ({
    segments: cells.mux(pins.blank, [
      segmentLines(cells, pins.in, HEX_DIGITS.slice(0, hex ? 16 : 10)),
      constant(0, 7),
    ]),
  }),
});
