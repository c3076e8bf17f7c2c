import type { Point } from '../../../base/geometry.ts';
import { times } from '../../../base/lists.ts';
import { numbered } from '../../../parts/pins.ts';
import type { Element } from '../file.ts';
import { bitsOfElement, boxed, pinsAt, type Translation, type Translators, wordOf } from '../translation.ts';

function waysOf({ attributes }: Element, mostBits = 8): number {
  return 2 ** attributes.integer('Selector Bits', 1, 1, mostBits);
}

/** A column of pins; two of them keep the middle row free. */
function column(prefix: string, ways: number, x: number): Record<string, Point> {
  return numbered(prefix, ways, (index) => [x, ways === 2 ? 2 * index : index]);
}

/** The pins have the same names in both programs. */
function plexer(type: string, settings: Record<string, unknown>, places: Record<string, Point>): Translation {
  return {
    pins: pinsAt(places),
    pieces: [{ type, settings, pins: Object.fromEntries(Object.keys(places).map((name) => [name, name])) }],
  };
}

function selectAt({ attributes }: Element, y: number, flippedY = 0): Point {
  return [1, attributes.flag('flipSelPos') ? flippedY : y];
}

function selectSide({ attributes }: Element): string {
  return attributes.flag('flipSelPos') ? 'top' : 'bottom';
}

export const PLEXERS: Translators = {
  Multiplexer: (element) => {
    const inputs = waysOf(element);
    const settings = { inputs, width: bitsOfElement(element), selectSide: selectSide(element) };
    return plexer('multiplexer', settings, {
      ...column('in', inputs, 0),
      select: selectAt(element, inputs),
      out: [2, inputs / 2],
    });
  },
  Demultiplexer: (element) => {
    const outputs = waysOf(element);
    const settings = {
      outputs,
      width: bitsOfElement(element),
      idle: wordOf(element, 'Default'),
      selectSide: selectSide(element),
    };
    return plexer('demultiplexer', settings, {
      in: [0, outputs / 2],
      select: selectAt(element, outputs),
      ...column('out', outputs, 2),
    });
  },
  Decoder: (element) => {
    const outputs = waysOf(element);
    return plexer(
      'decoder',
      { outputs },
      { select: selectAt(element, Math.max(2, outputs - 1)), ...column('out', outputs, 2) },
    );
  },
  BitSelector: (element) =>
    plexer(
      'bitSelector',
      { width: waysOf(element, 6) },
      { in: [0, 0], select: selectAt(element, 1, -1), out: [2, 0] },
    ),
  PriorityEncoder: (element) => {
    const inputs = waysOf(element);
    const pairs = times(inputs, (index) => `in${index}:in${index}`).join(' ');
    return boxed(element, { type: 'priorityEncoder', settings: { inputs } }, pairs, 'num:out any:any', 4);
  },
};
