import { allOnes, type Bits, formatBits, type Radix } from '../../base/bits.ts';
import { grow, type Rect, type Side, SIDES } from '../../base/geometry.ts';
import type { Face } from '../definition.ts';
import { label, MONO_ADVANCE } from '../drafting.ts';
import { choice, integer, type Setting } from '../settings.ts';
import type { Paint } from '../shapes.ts';

// What inputs, outputs and probes share: a window that shows a value.

export const radix = choice('How the value is shown.', ['decimal', 'signed', 'hex', 'binary']);

export const portOrder = integer(
  'Its place among the pins of that side of the subcircuit; lower comes first.',
  0,
  -9999,
  9999,
);

export function portSide(initial: Side): Setting<Side> {
  return choice('The side of the subcircuit on which its pin stands.', SIDES, initial);
}

interface Shown {
  readonly width: number;
  readonly radix: Radix;
}

const DIGIT_SIZE = 1.25;

export function valueText(bits: Bits, radix: Radix): string {
  if (bits.length === 1) return bits.toUpperCase();
  return (radix === 'hex' ? '0x' : '') + formatBits(bits, radix);
}

/** The length of a window that holds any value. */
export function windowLength({ width, radix }: Shown): number {
  const longest = radix === 'signed' ? 1n << BigInt(width - 1) : allOnes(width);
  const characters = valueText(longest.toString(2), radix).length;
  return width === 1 ? 2 : Math.max(3, Math.ceil(characters * MONO_ADVANCE * DIGIT_SIZE + 1));
}

const LEVEL_PAINTS: Readonly<Record<string, Paint>> = { 0: 'low', 1: 'high', x: 'unknown', z: 'floating' };

/** A live bit fills its window with its level's colour; anything else is just written there. */
export function readout(window: Rect, bits: Bits | undefined, radix: Radix, live: boolean): Face {
  const x = window.x + window.width / 2;
  const write = (text: string, fill: Paint): Face['shapes'][number] =>
    label(x, 0, text, { size: DIGIT_SIZE, mono: true, bold: true, fill });
  if (bits === undefined) return { shapes: [write('?', 'muted')] };
  const value = valueText(bits, radix);
  const shapes: Face['shapes'] =
    live && bits.length === 1
      ? [
          { kind: 'rect', ...grow(window, -0.22), radius: 0.25, fill: LEVEL_PAINTS[bits] },
          write(value, 'paper'),
        ]
      : [write(value, bits.includes('x') ? 'unknown' : 'ink')];
  return { shapes, data: { value } };
}
