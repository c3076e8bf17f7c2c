import { widthFor } from '../../base/bits.ts';
import type { Runs } from '../../base/runs.ts';
import { concat, resize, ZERO } from '../../netlist/buses.ts';
import { definePart } from '../definition.ts';
import type { Device, DeviceHost, Frame } from '../device.ts';
import { label } from '../drafting.ts';
import { clockInput, input, optional } from '../pins.ts';
import { choice, flag, integer, rows, type SettingValues } from '../settings.ts';
import type { PinPlace, Shape } from '../shapes.ts';
import { CLEAR, ENABLE, RESET } from '../storage/control-pins.ts';

const SETTINGS = {
  columns: integer('The pixels in a row.', 128, 1, 1920),
  rows: integer('The number of rows.', 96, 1, 1200),
  width: integer('The width of `color`.', 24, 1, 64),
  format: choice('The bits of red, green and blue in `color`. Blue is lowest.', [
    '888',
    '565',
    '555',
    '444',
    '332',
    '222',
    '111',
  ]),
  palette: rows('Colours such as `ff8000` for the first values of `color`. Later values follow `format`.'),
  linear: flag('One pin, `address`, in place of `x` and `y`. It counts the pixels row by row.'),
  twoPages: flag(
    'Adds a second picture below the first, and the pin `page`, which chooses the one that is shown.',
  ),
  size: integer('The width of the screen, in grid units.', 32, 16, 400),
};

type Screen = SettingValues<typeof SETTINGS>;

/** A sample holds at most 32 bits: the colour, and above it the bit that wipes the screen. */
const COLOR_BITS = 24;
/** The strip on the left that names the pins, and the rim around the rest. */
const [SOCKET, RIM] = [6, 1];

function allRows({ rows, twoPages }: Screen): number {
  return twoPages ? 2 * rows : rows;
}

/** Gives a pixel's four bytes as one word, red lowest, for a value of `color`. */
function painter({ format, palette }: Screen): (value: number) => number {
  const [red, green, blue] = [...format].map(Number);
  const level = (value: number, bits: number): number =>
    Math.round(((value & (2 ** bits - 1)) * 255) / (2 ** bits - 1));
  const packed = (value: number, [r, g, b]: readonly number[]): number =>
    level(value >> (g + b), r) | (level(value >> b, g) << 8) | (level(value, b) << 16) | (0xff << 24);
  const listed = palette.map((color) => packed(parseInt(color, 16), [8, 8, 8]));
  return (value) => listed[value] ?? packed(value, [red, green, blue]);
}

function screenDevice(host: DeviceHost, settings: Screen): Device {
  const { columns, rows, linear, twoPages } = settings;
  const [paint, xBits] = [painter(settings), widthFor(columns)];
  let pixels = new Int32Array(columns * allRows(settings)).fill(paint(0));
  let [shown, count]: [Frame | undefined, number] = [undefined, 0];
  // The two sample cells report apart, so the runs of one wait for those of the other.
  const [places, colors]: number[][] = [[], []];
  const write = (place: number, value: number): void => {
    const x = place & (2 ** xBits - 1);
    if (value >>> COLOR_BITS) pixels.fill(paint(0));
    else if (linear) pixels[place] = paint(value);
    else if (x < columns) pixels[(place >>> xBits) * columns + x] = paint(value);
    shown = undefined;
  };
  const taking = (queue: number[]) => (runs: Runs) => {
    for (const number of runs) queue.push(number);
    let [place, color] = [0, 0];
    while (place < places.length && color < colors.length) {
      // Writing the same again changes nothing.
      write(places[place], colors[color]);
      const count = Math.min(places[place + 1], colors[color + 1]);
      if ((places[place + 1] -= count) === 0) place += 2;
      if ((colors[color + 1] -= count) === 0) color += 2;
    }
    places.splice(0, place);
    colors.splice(0, color);
  };
  host.onSamples('place', taking(places));
  host.onSamples('color', taking(colors));
  host.watch(twoPages ? ['reset', 'page'] : ['reset'], () => {
    if (host.read('reset') === '1') pixels.fill(paint(0));
    shown = undefined;
  });
  return {
    frame: () => {
      const first = twoPages && host.read('page') === '1' ? columns * rows : 0;
      return (shown ??= {
        width: columns,
        height: rows,
        rgba: new Uint8ClampedArray(pixels.slice(first, first + columns * rows).buffer),
        count: ++count,
      });
    },
    save: () => pixels.slice(),
    restore: (saved) => {
      if ((saved as Int32Array).length === pixels.length) pixels = (saved as Int32Array<ArrayBuffer>).slice();
      shown = undefined;
    },
  };
}

export const pixelScreen = definePart({
  type: 'pixelScreen',
  since: 2,
  role: 'display',
  title: 'Pixel screen',
  help: 'Keeps a picture, and sets one pixel to `color` at each enabled clock edge. `clear` wipes it at such an edge, and `reset` at once.',
  prefix: 'LCD',
  aliases: [{ name: 'RGB Video' }, { name: 'Graphics card' }, { name: 'Frame buffer' }],
  settings: SETTINGS,
  check: ({ palette }) => {
    const wrong = palette.find((color) => !/^[\da-f]{6}$/i.test(color));
    return wrong === undefined
      ? undefined
      : `has "${wrong}" in "palette", which is not a colour of six hex digits.`;
  },
  pins: (settings) => ({
    ...(settings.linear
      ? { address: input(widthFor(settings.columns * allRows(settings))) }
      : { x: input(widthFor(settings.columns)), y: input(widthFor(allRows(settings))) }),
    color: input(settings.width),
    enable: ENABLE,
    clk: clockInput(),
    clear: CLEAR,
    reset: RESET,
    ...(settings.twoPages && { page: optional(0) }),
  }),
  symbol: ({ columns, rows, size }, pins) => {
    const screen = { x: 0, y: 0, width: size, height: Math.min(400, (size * rows) / columns) };
    const height = Math.max(Math.ceil(screen.height), 2 * pins.size);
    const bounds = { x: -SOCKET, y: -RIM, width: SOCKET + size + RIM, height: height + 2 * RIM };
    const rowOf = (index: number): number => height + 1 - 2 * (pins.size - index);
    const names = [...pins.keys()];
    const shapes: Shape[] = [
      { kind: 'rect', ...bounds, radius: 0.8, fill: '#262b36', stroke: 'ink' },
      { kind: 'rect', ...screen, fill: '#000000', stroke: '#485063' },
      { kind: 'screen', ...screen },
      ...names.map((name, index) =>
        label(0.7 - SOCKET, rowOf(index), name, { anchor: 'start', fill: '#b6bfd0' }),
      ),
    ];
    const places = names.map((name, index): [string, PinPlace] => [
      name,
      { at: [-SOCKET - 1, rowOf(index)], side: 'left' },
    ]);
    return { bounds, pins: new Map(places), shapes };
  },
  lower: ({ x, y, address = concat(x, y), color, enable, clk, clear, reset }, cells) => {
    const writing = cells.and(enable, cells.not(reset));
    cells.sample('place', address, clk, writing);
    cells.sample('color', concat(resize(color, COLOR_BITS, ZERO), clear), clk, writing);
  },
  device: screenDevice,
});
