import { boundsOf, cornersOf, type Rect } from '../base/geometry.ts';
import { addTo, groupBy } from '../base/lists.ts';
import type { Circuit, Sheet } from '../document/circuit.ts';
import type { NetDrawing, PinAnchor } from '../document/drawing.ts';
import { parseNetRef } from '../document/names.ts';
import { type SceneNet, sceneNet } from './scene-net.ts';
import { type ScenePart, scenePart, type ScenePin } from './scene-part.ts';

export type { SceneLabel, SceneTap } from './labels.ts';
export type { SceneJunction, SceneNet, SceneWire } from './scene-net.ts';
export type { ScenePart, ScenePin } from './scene-part.ts';
export type { SceneText } from './text.ts';

/** A sheet as plain data, in grid units. Parts and nets that an edit leaves alone stay the same objects. */
export interface Scene {
  readonly sheet: Sheet;
  /** In the order of the sheet. */
  readonly parts: readonly ScenePart[];
  readonly nets: readonly SceneNet[];
  readonly partsById: ReadonlyMap<string, ScenePart>;
  readonly netsByName: ReadonlyMap<string, SceneNet>;
  readonly bounds: Rect;
}

/** Pixels to a grid unit at 100% zoom. */
export const GRID_PIXELS = 10;

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

const netsByFirstPin = new WeakMap<ScenePin, SceneNet>();

function cachedNet(name: string, pins: readonly ScenePin[], drawings: readonly NetDrawing[]): SceneNet {
  let net = netsByFirstPin.get(pins[0]);
  if (!net || !sameItems(net.pins, pins) || !sameItems(net.drawings, drawings)) {
    netsByFirstPin.set(pins[0], (net = sceneNet(name, pins, drawings)));
  }
  return net;
}

const scenes = new WeakMap<Sheet, Scene>();

/** A part without `at` stands at the origin: `completeDrawing` gives it a place. */
export function sceneOf(circuit: Circuit, sheet: Sheet): Scene {
  const parts = sheet.parts.map((part) => scenePart(part, circuit));
  const known = scenes.get(sheet);
  if (known && sameItems(known.parts, parts)) return known;

  const pinsByNet = new Map<string, ScenePin[]>();
  for (const { pins } of parts)
    for (const pin of pins) if (pin.net !== undefined) addTo(pinsByNet, pin.net, pin);
  const drawings = groupBy(sheet.nets ?? [], (drawing) => parseNetRef(drawing.net).net);
  const nets = Array.from(pinsByNet, ([name, pins]) => cachedNet(name, pins, drawings.get(name) ?? []));
  const scene = {
    sheet,
    parts,
    nets,
    partsById: new Map(parts.map((part) => [part.id, part])),
    netsByName: new Map(nets.map((net) => [net.name, net])),
    bounds: boundsAround([...parts, ...nets]),
  };
  scenes.set(sheet, scene);
  return scene;
}

export function boundsAround(items: readonly { readonly bounds: Rect }[]): Rect {
  return boundsOf(items.flatMap((item) => cornersOf(item.bounds)));
}

export function findPin(scene: Scene, [part, name]: PinAnchor): ScenePin | undefined {
  return scene.partsById.get(part)?.pins.find((pin) => pin.name === name);
}
