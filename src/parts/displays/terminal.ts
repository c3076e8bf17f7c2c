import type { Point, Rect } from '../../base/geometry.ts';
import { forEachWord } from '../../base/runs.ts';
import { definePart } from '../definition.ts';
import type { Device, DeviceHost } from '../device.ts';
import { centred, evenAbove, label, path, pinAt, placesOf } from '../drafting.ts';
import { input } from '../pins.ts';
import { choice, edge, integer } from '../settings.ts';
import { HUES, MONO_ADVANCE, type Paint, type Shape } from '../shapes.ts';
import { clockOn, ENABLE, RESET } from '../storage/control-pins.ts';
import { GLASS_PRINT, glassPlate, LIGHT } from './light.ts';

interface Page {
  readonly columns: number;
  readonly rows: number;
}

const LETTER_SIZE = 1.2;
const LINE_HEIGHT = 1.5;
const MARGIN = 3;

function plateOf({ columns, rows }: Page): Rect {
  return centred(
    evenAbove(columns * MONO_ADVANCE * LETTER_SIZE + MARGIN + 1),
    evenAbove(Math.max(6, rows * LINE_HEIGHT + 1.5)),
  );
}

/** The lines after one more character. */
export function printed(before: readonly string[], code: number, { columns, rows }: Page): string[] {
  const character = String.fromCharCode(code);
  const printable = !/[\p{Cc}\p{Cs}]/u.test(character);
  const lines = character === '\f' ? [''] : [...before];
  if (character === '\n' || (printable && lines[lines.length - 1].length >= columns)) lines.push('');
  const last = lines.length - 1;
  if (character === '\b') lines[last] = lines[last].slice(0, -1);
  if (printable) lines[last] += character;
  return lines.slice(-rows);
}

export function terminalLines(lines: readonly string[], [x, y]: Point, fill: Paint): Shape[] {
  const style = { size: LETTER_SIZE, anchor: 'start', mono: true, fill } as const;
  // SVG would fold runs of ordinary spaces.
  return lines.map((line, row) =>
    label(x, y + 1.4 + row * LINE_HEIGHT, line.replaceAll(' ', '\u00a0'), style),
  );
}

function terminalDevice(host: DeviceHost, page: Page): Device {
  let lines = [''];
  host.onSamples('character', (codes) => forEachWord(codes, (code) => (lines = printed(lines, code, page))));
  host.watch(['reset'], () => {
    if (host.read('reset') === '1') lines = [''];
  });
  return {
    look: () => lines.join('\n'),
    save: () => [...lines],
    restore(saved) {
      lines = [...(saved as string[])];
    },
  };
}

export const terminal = definePart({
  type: 'terminal',
  role: 'display',
  title: 'Terminal',
  help: 'Prints the character on `data` at each enabled clock edge. It knows line feed, backspace and form feed; `reset` wipes it.',
  prefix: 'TTY',
  aliases: [{ name: 'TTY' }, { name: 'VIRTUAL TERMINAL' }],
  settings: {
    columns: integer('The characters in a line.', 32, 1, 200),
    rows: integer('The number of lines.', 8, 1, 100),
    width: integer('The width of `data`.', 8, 1, 64),
    color: choice('The colour of its text.', HUES, 'green'),
    edge,
  },
  pins: ({ width, edge }) => ({ data: input(width), enable: ENABLE, clk: clockOn(edge), reset: RESET }),
  symbol: (settings) => {
    const bounds = plateOf(settings);
    const { x } = bounds;
    const pinLabel = { size: 0.85, anchor: 'start', fill: GLASS_PRINT } as const;
    return {
      bounds,
      pins: placesOf({
        data: pinAt(x - 1, -2, 'left'),
        enable: pinAt(x - 1, 0, 'left'),
        clk: pinAt(x - 1, 2, 'left', { bubble: settings.edge === 'falling' }),
        reset: pinAt(x + 2, bounds.height / 2 + 1, 'bottom'),
      }),
      shapes: [
        glassPlate(bounds),
        label(x + 0.4, -2, 'D', pinLabel),
        label(x + 0.4, 0, 'en', pinLabel),
        path(`M${x} 1.5l.8 .5l-.8 .5`, { stroke: pinLabel.fill }),
        label(x + 2, bounds.height / 2 - 0.7, 'R', { ...pinLabel, anchor: 'middle' }),
      ],
    };
  },
  lower: ({ data, enable, clk, reset }, cells, { edge }) =>
    cells.sample(
      'character',
      data.slice(0, 16),
      edge === 'rising' ? clk : cells.not(clk),
      cells.and(enable, cells.not(reset)),
    ),
  device: terminalDevice,
  face: (settings, look = '') => {
    const { x, y } = plateOf(settings);
    return {
      shapes: terminalLines(look.split('\n'), [x + MARGIN, y], LIGHT[settings.color]),
      data: { text: look },
    };
  },
});
