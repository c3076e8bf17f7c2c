import { widthFor } from '../../base/bits.ts';
import type { CellBuilder } from '../../netlist/builder.ts';
import { constant, resize, topBit, ZERO } from '../../netlist/buses.ts';
import type { Bus } from '../../netlist/cells.ts';
import { boxSymbol } from '../box.ts';
import { definePart } from '../definition.ts';
import { input, output } from '../pins.ts';
import { busWidth, choice, delay, flag, integer } from '../settings.ts';
import { negated } from './signs.ts';

type Mode = 'logical' | 'arithmetic' | 'rotate';

function shifted(cells: CellBuilder, data: Bus, distance: Bus, left: boolean, mode: Mode): Bus {
  if (mode !== 'rotate') {
    return left
      ? cells.shiftLeft(data, distance)
      : cells.shiftRight(data, distance, mode === 'arithmetic' ? topBit(data) : ZERO);
  }
  const room = Math.max(distance.length, widthFor(data.length + 1));
  const full = constant(data.length, room);
  const ahead =
    data.length === 2 ** widthFor(data.length)
      ? resize(distance.slice(0, widthFor(data.length)), room)
      : cells.remainder(resize(distance, room), full);
  const back = cells.subtract(full, ahead);
  return cells.or(cells.shiftLeft(data, left ? ahead : back), cells.shiftRight(data, left ? back : ahead));
}

export const shifter = definePart({
  type: 'shifter',
  title: 'Shifter',
  help: 'Shifts or rotates a word by `distance` bits.',
  aliases: [{ name: 'Barrel shifter' }, { name: 'Rotator', settings: { mode: 'rotate' } }],
  settings: {
    width: busWidth(8),
    direction: choice('Left is towards the highest bit.', ['left', 'right']),
    mode: choice('What comes in: zeros, the sign (when shifting right), or what fell out.', [
      'logical',
      'arithmetic',
      'rotate',
    ]),
    distanceWidth: integer('The width of `distance`; 0 gives just enough to reach every bit.', 0, 0, 64),
    signedDistance: flag('A negative distance shifts the other way.'),
    delay,
  },
  pins: ({ width, distanceWidth }) => ({
    in: input(width),
    distance: input(distanceWidth || widthFor(width), { label: 'by' }),
    out: output(width),
  }),
  symbol: ({ direction, mode }, pins) => {
    const verb = { logical: 'SH', arithmetic: 'SA', rotate: 'RO' }[mode];
    return boxSymbol(verb + direction[0].toUpperCase(), pins);
  },
  lower: ({ in: data, distance }, cells, { direction, mode, signedDistance }) => {
    const left = direction === 'left';
    const forwards = shifted(cells, data, distance, left, mode);
    if (!signedDistance) return { out: forwards };
    return {
      out: cells.mux(topBit(distance), [
        forwards,
        shifted(cells, data, negated(cells, distance), !left, mode),
      ]),
    };
  },
});
