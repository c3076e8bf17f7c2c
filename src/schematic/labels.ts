import { grow, type Point, type Rect, type Side, SIDES, stepFrom } from '../base/geometry.ts';
import type { ScenePin } from './scene-part.ts';
import { type SceneText, textBounds, widthOfText } from './text.ts';
import { firstExit, LEVEL } from './trace.ts';

export interface SceneLabel {
  readonly ref: string;
  /** The pin, or the point of a wire, that it names. */
  readonly at: Point;
  readonly pin?: ScenePin;
  /** A `tag` is a plate at the end of a pin or wire; `beside` is bare text along a wire. */
  readonly form: 'tag' | 'small' | 'beside';
  readonly text: SceneText;
  readonly bounds: Rect;
}

/** Where a slice's wire leaves its bus. */
export interface SceneTap {
  readonly ref: string;
  readonly at: Point;
  /** The way that the slice's wire leaves. */
  readonly side: Side;
  readonly text: SceneText;
  readonly bounds: Rect;
}

const LABEL_SIZE = 0.95;
const SMALL_SIZE = 0.62;
const TAP_SIZE = 0.8;
const TAG_PADDING = 0.4;
const TAG_MARGIN = 0.24;
/** From a wire to the near edge of text beside it. */
const CLEARANCE = 0.28;

function labelText(text: string, size: number): Omit<SceneText, 'x' | 'y'> {
  return { kind: 'text', text, size, mono: true };
}

/** A label that carries on from the end of a pin or wire. It stands upright only where `room` is too narrow. */
function endLabel(ref: string, at: Point, side: Side, room: number, small: boolean): SceneLabel {
  const cramped = room < 2;
  const style = labelText(ref, small || cramped ? SMALL_SIZE : LABEL_SIZE);
  const [along, across] = small ? [0.15, 0] : [TAG_PADDING, cramped ? 0.14 : TAG_MARGIN];
  const isLevel = side === 'left' || side === 'right';
  const vertical = !isLevel && widthOfText(style) + 2 * along + 0.2 > room;
  const [x, y] = stepFrom(
    at,
    side,
    isLevel || vertical ? along : across + (style.size ?? 0) / 2 + (small ? 0.15 : 0),
  );
  const anchor = !isLevel && !vertical ? 'middle' : side === 'left' || side === 'bottom' ? 'end' : 'start';
  const text: SceneText = { ...style, x, y, anchor, vertical };
  const inner = textBounds(text);
  const [dx, dy] = vertical ? [across, along] : [along, across];
  const bounds = {
    x: inner.x - dx,
    y: inner.y - dy,
    width: inner.width + 2 * dx,
    height: inner.height + 2 * dy,
  };
  return { ref, at, form: small ? 'small' : 'tag', text, bounds };
}

/** Text above a level wire or right of an upright one; from a pin it runs on in the direction `onward`. */
function textBeside(
  style: Omit<SceneText, 'x' | 'y'>,
  [x, y]: Point,
  isLevel: boolean,
  onward?: Side,
): SceneText {
  const half = (style.size ?? 0) / 2;
  if (!isLevel) {
    const shift = onward === 'top' ? -half : onward === 'bottom' ? half : 0;
    return { ...style, x: x + CLEARANCE + 0.15, y: y + shift, anchor: 'start' };
  }
  const anchor = onward === 'left' ? 'end' : onward === 'right' ? 'start' : 'middle';
  return { ...style, x, y: y - CLEARANCE - half, anchor };
}

/** The label at a point from which wires leave by `exits`, with the pin there, if any. */
export function placeLabel(
  ref: string,
  at: Point,
  exits: number,
  small: boolean,
  pin?: ScenePin,
): SceneLabel {
  if (pin && exits === 0) return { ...endLabel(ref, at, pin.side, pin.room, small), pin };
  if (!pin && (exits & (exits - 1)) === 0)
    return endLabel(ref, at, SIDES[firstExit(exits) ^ 2], Infinity, small);
  const style = labelText(ref, small ? SMALL_SIZE : LABEL_SIZE);
  const text = pin
    ? textBeside(style, stepFrom(at, pin.side, 0.3), pin.side === 'left' || pin.side === 'right', pin.side)
    : textBeside(style, at, (exits & LEVEL) !== 0 && !(exits & 0b0010));
  return { ref, at, pin, form: 'beside', text, bounds: textBounds(text) };
}

export function placeTap(ref: string, at: Point, side: Side): SceneTap {
  const bits = ref.slice(ref.lastIndexOf('[') + 1, -1);
  const isLevel = side === 'left' || side === 'right';
  const text = textBeside(labelText(bits, TAP_SIZE), stepFrom(at, side, 0.75), isLevel, side);
  return { ref, at, side, text, bounds: grow(textBounds(text), -0.05) };
}
