import { grow, overlaps, type Point, type Rect, samePoint } from '../../base/geometry.ts';
import { addTo } from '../../base/lists.ts';
import type { Circuit, Part, Sheet } from '../../document/circuit.ts';
import { scenePart } from '../scene-part.ts';
import type { Scene, ScenePart, ScenePin } from '../scene.ts';
import { type Spot, spotOf } from '../trace.ts';

/** The nearest offset that is accepted; right and down come first among equals. */
export function nearestOffset(accepts: (offset: Point) => boolean, stride = 1): Point {
  for (let far = 0; ; far += stride) {
    for (let across = far; across >= 0; across -= stride) {
      for (const [dx, dy] of [
        [1, 1],
        [-1, 1],
        [1, -1],
        [-1, -1],
      ]) {
        const offset: Point = [dx * across + 0, dy * (far - across) + 0];
        if (accepts(offset)) return offset;
      }
    }
  }
}

export function shifted(part: Part, [dx, dy]: Point): Part {
  const [x, y] = part.at ?? [0, 0];
  return dx === 0 && dy === 0 ? part : { ...part, at: [x + dx, y + dy] };
}

/** How far a rectangle must move to be clear of some parts. */
export function offsetToFree(rect: Rect, others: readonly ScenePart[]): Point {
  const solid = others.filter((part) => !part.backdrop || part.part.type === 'text');
  const stride = Math.max(2, Math.round(Math.min(rect.width, rect.height) / 8));
  return nearestOffset(([dx, dy]) => {
    const there = grow({ ...rect, x: rect.x + dx, y: rect.y + dy }, 2);
    return !solid.some((part) => overlaps(part.bounds, there));
  }, stride);
}

function hasSamePins(a: ScenePart | undefined, b: ScenePart): boolean {
  const isSame = (pin: ScenePin, index: number): boolean =>
    samePoint(pin.at, b.pins[index].at) && pin.ref === b.pins[index].ref;
  return a === b || (a?.pins.length === b.pins.length && a.pins.every(isSame));
}

/** Nudges the parts that have changed until none of their pins lies on a pin that it is not connected to. */
export function withPinsApart(before: Scene, circuit: Circuit, sheet: Sheet): Sheet {
  const taken = new Map<Spot, ScenePin[]>();
  const take = (pins: readonly ScenePin[], shift = 0): void => {
    for (const pin of pins) if (pin.spot !== undefined) addTo(taken, pin.spot + shift, pin);
  };
  const clearOffset = (pins: readonly ScenePin[]): Point =>
    nearestOffset((offset) =>
      pins.every(
        ({ spot, ref }) =>
          spot === undefined ||
          (taken.get(spot + spotOf(offset)) ?? []).every((other) => ref !== undefined && other.ref === ref),
      ),
    );
  const changed: ScenePart[] = [];
  for (const part of sheet.parts) {
    const placed = scenePart(part, circuit);
    if (hasSamePins(before.partsById.get(part.id), placed)) take(placed.pins);
    else changed.push(placed);
  }
  const together = clearOffset(changed.flatMap((part) => part.pins));
  const nudged = new Map<Part, Part>();
  for (const { part } of changed) {
    const moved = shifted(part, together);
    const { pins } = scenePart(moved, circuit);
    const offset = clearOffset(pins);
    take(pins, spotOf(offset));
    if (moved !== part || spotOf(offset) !== 0) nudged.set(part, shifted(moved, offset));
  }
  return nudged.size === 0 ? sheet : { ...sheet, parts: sheet.parts.map((part) => nudged.get(part) ?? part) };
}
