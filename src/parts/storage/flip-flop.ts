import type { CellBuilder } from '../../netlist/builder.ts';
import type { Bus, Edge } from '../../netlist/cells.ts';
import { centred, label, path, pinAt } from '../drafting.ts';
import { optional, output, type Pin, type Pins } from '../pins.ts';
import { busWidth, choice, delay, edge, flag } from '../settings.ts';
import { BODY, type PartSymbol, type PinPlace, type Shape } from '../shapes.ts';
import { init, RESET } from './control-pins.ts';
import { clockedRegister, edgeAtPowerOn } from './power-on.ts';

// What flip-flops and latches share.

export const priority = choice(
  'Which of `set` and `reset` wins when both are 1. With "none", `reset` does, and it is reported.',
  ['none', 'reset', 'set'],
);

export const FLIP_FLOP_SETTINGS = { width: busWidth(), init, edge, priority, edgeAtPowerOn, delay };

export const enablePin = flag('Adds the pin `enable`.');

export function storagePins(width: number): Record<string, Pin> {
  return {
    set: optional(0, 1, { label: 'S', side: 'top' }),
    reset: RESET,
    q: output(width),
    qn: output(width),
  };
}

type Priority = 'none' | 'reset' | 'set';

export function prioritised(
  cells: CellBuilder,
  set: Bus,
  reset: Bus,
  winner: Priority,
): { set: Bus; reset: Bus } {
  return {
    set: winner === 'reset' ? cells.and(set, cells.not(reset)) : set,
    reset: winner === 'set' ? cells.and(reset, cells.not(set)) : reset,
  };
}

/** `next` gives the value to store from the present one. */
export function lowerFlipFlop(
  { clk, enable, set, reset }: Readonly<Record<string, Bus>>,
  cells: CellBuilder,
  settings: { width: number; init: bigint; edge: Edge; priority: Priority; edgeAtPowerOn: boolean },
  next: (q: Bus, qn: Bus) => Bus,
): Record<string, Bus> {
  const d = cells.wire(settings.width);
  const { init, edge } = settings;
  const q = clockedRegister(
    cells,
    { d, clock: clk, enable, init, edge, ...prioritised(cells, set, reset, settings.priority) },
    settings.edgeAtPowerOn,
  );
  const qn = cells.not(q);
  cells.drive(d, next(q, qn));
  return { q, qn };
}

/** The textbook box: up to three inputs on the left, Q above its inverse on the right. A fourth input goes below. */
export function flipFlopSymbol(_settings: unknown, pins: Pins): PartSymbol {
  const bounds = centred(6, 8);
  const places = new Map<string, PinPlace>([
    ['q', pinAt(4, -2, 'right')],
    ['qn', pinAt(4, 2, 'right')],
  ]);
  const shapes: Shape[] = [
    { kind: 'rect', ...bounds, radius: 0.4, ...BODY },
    label(2.1, -2, 'Q', { size: 1.1, bold: true }),
    label(2.1, 2, 'Q\u0304', { size: 1.1, bold: true }),
  ];
  const inputs = [...pins].filter(([, pin]) => pin.direction === 'in');
  const left = inputs.filter(([, pin]) => !pin.side).map(([name]) => name);
  for (const [name, pin] of inputs) {
    const text = pin.label ?? name.toUpperCase();
    const lesser = pin.open === undefined ? { size: 1.1, bold: true } : { size: 0.9, fill: 'muted' as const };
    const row = left.indexOf(name);
    if (row < 0 || row > 2) {
      const [x, way] = [row < 0 ? 0 : -2, pin.side === 'top' ? -1 : 1];
      places.set(name, pinAt(x, 5 * way, way < 0 ? 'top' : 'bottom'));
      shapes.push(label(x, 3.25 * way, text, lesser));
      continue;
    }
    const y = left.length === 2 ? 4 * row - 2 : 2 * row - 2;
    places.set(name, pinAt(-4, y, 'left', { bubble: pin.activeLow }));
    shapes.push(
      pin.clock ? path(`M-3 ${y - 0.6}l1 .6l-1 .6`) : label(-2.55, y, text, { ...lesser, anchor: 'start' }),
    );
  }
  return { bounds, pins: places, shapes };
}
