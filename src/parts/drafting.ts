import type { Point, Rect, Side } from '../base/geometry.ts';
import type { PinPlace, Shape, Style, TextShape } from './shapes.ts';

// Shorthand for symbols that are not boxes.

export function centred(width: number, height: number): Rect {
  return { x: -width / 2, y: -height / 2, width, height };
}

export function pinAt(x: number, y: number, side: Side, rest?: Partial<PinPlace>): PinPlace {
  return { at: [x, y], side, ...rest };
}

export function placesOf(places: Readonly<Record<string, PinPlace>>): Map<string, PinPlace> {
  return new Map(Object.entries(places));
}

/** Where the `index`th of `count` pins stands, when they are centred on the origin as far as the grid allows. */
export function spaced(index: number, count: number, pitch = 2): number {
  return index * pitch - Math.floor(((count - 1) * pitch) / 2);
}

export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** Path data for straight lines through some points. */
export function through(points: readonly Point[]): string {
  return `M${points.map((point) => point.map(rounded).join(' ')).join('L')}`;
}

/** Path data for a circle, so that many can make one shape. */
export function disc(x: number, y: number, radius: number): string {
  const [r, across] = [rounded(radius), rounded(2 * radius)];
  return `M${rounded(x - radius)} ${rounded(y)}a${r} ${r} 0 1 0 ${across} 0a${r} ${r} 0 1 0 ${-across} 0Z`;
}

export function path(d: string, style: Style = { stroke: 'ink' }): Shape {
  return { kind: 'path', d, ...style };
}

export function label(x: number, y: number, text: string, rest?: Partial<TextShape>): TextShape {
  return { kind: 'text', x, y, text, size: 1, anchor: 'middle', ...rest };
}

export function evenAbove(length: number): number {
  return Math.ceil(length / 2) * 2;
}
