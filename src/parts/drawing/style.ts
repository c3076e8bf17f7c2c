import * as z from 'zod/mini';
import { LIMITS } from '../../base/limits.ts';
import { listOf } from '../../base/words.ts';
import { decimal, flag, type Setting } from '../settings.ts';
import { HUES, type Paint, type PartSymbol, type Style } from '../shapes.ts';

const NAMES = ['none', 'ink', 'muted', 'paper', 'panel', 'body', 'block', 'glass', 'accent', ...HUES];

export type Color = Paint | 'none';

export function isColor(text: string): text is Color {
  return NAMES.includes(text) || /^#[\da-f]{6}$/i.test(text);
}

export const COLORS_EXPECTED = `a colour such as "#ffcc00", or ${listOf(
  NAMES.map((name) => `"${name}"`),
  'or',
  NAMES.length,
)}`;

/** A theme's colour by name, a fixed one, or none. */
export function color(help: string, initial: Color): Setting<Color> {
  const schema = z.string().check(z.refine(isColor)) as z.ZodMiniType<Color>;
  return {
    field: { kind: 'color', options: NAMES },
    help,
    expected: COLORS_EXPECTED,
    default: initial,
    schema,
  };
}

export function paintOf(color: Color): Paint | undefined {
  return color === 'none' ? undefined : color;
}

export function extent(help: string, initial: number): Setting<number> {
  return decimal(`${help}, in grid units.`, initial, 0.1, LIMITS.coordinate);
}

export const opacity = decimal('From 0, invisible, to 1, solid.', 1, 0, 1);

export const LINE_SETTINGS = {
  weight: decimal('The thickness of the line, as a multiple of the usual one.', 1, 0.1, 100),
  dashed: flag('Draws the line in dashes.'),
  opacity,
};

export const AREA_SETTINGS = {
  fill: color('The colour inside.', 'panel'),
  stroke: color('The colour of the outline.', 'none'),
  ...LINE_SETTINGS,
};

interface Styled {
  readonly fill?: Color;
  readonly stroke: Color;
  readonly weight: number;
  readonly dashed: boolean;
  readonly opacity: number;
}

export function styleOf({ fill = 'none', stroke, weight, dashed, opacity }: Styled): Style {
  return { fill: paintOf(fill), stroke: paintOf(stroke), weight, dashed, opacity };
}

export function artwork(bounds: PartSymbol['bounds'], shapes: PartSymbol['shapes']): PartSymbol {
  return { bounds, shapes, pins: new Map(), caption: 'none', backdrop: true };
}
