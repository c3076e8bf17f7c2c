import { LIMITS } from '../../base/limits.ts';
import { CircuitError } from '../../base/problems.ts';
import { didYouMean } from '../../base/words.ts';
import {
  type BoardMapping,
  type Circuit,
  findSheet,
  type Part,
  placedSheet,
  type Sheet,
} from '../../document/circuit.ts';
import { isPinAnchor, type PinAnchor } from '../../document/drawing.ts';
import { formatNetRef, parseNetRef } from '../../document/names.ts';
import { portsOf } from '../../document/part-info.ts';
import { completeDrawing, needsLayout } from '../complete.ts';
import { findPin, type Scene, type ScenePart, type ScenePin, sceneOf } from '../scene.ts';
import { redraw, type Redrawing } from './redraw.ts';
import { isAutomatic, withPins, withRefs } from './refs.ts';

/** An edit that made parts, with their ids. */
export interface Added {
  readonly circuit: Circuit;
  readonly ids: readonly string[];
}

export function sheetNamed(circuit: Circuit, name: string): Sheet {
  const sheet = findSheet(circuit, name);
  if (sheet) return sheet;
  const names = circuit.sheets.map((each) => each.name);
  throw new CircuitError(`There is no sheet "${name}".${didYouMean(name, names)}`);
}

/** The scene that an edit starts from, with every part in some place. */
export function sceneToEdit(circuit: Circuit, name: string): Scene {
  const sheet = sheetNamed(circuit, name);
  if (sheet.machine)
    throw new CircuitError(`The sheet "${name}" is a state diagram, which has no parts or wires.`);
  return sceneOf(circuit, needsLayout(sheet) ? completeDrawing(circuit, sheet).sheet : sheet);
}

export function partsNamed(scene: Scene, ids: readonly string[]): ScenePart[] {
  return Array.from(new Set(ids), (id) => {
    const part = scene.partsById.get(id);
    if (part) return part;
    throw new CircuitError(`There is no part "${id}" on the sheet "${scene.sheet.name}".`);
  });
}

export function pinNamed(scene: Scene, anchor: PinAnchor): ScenePin {
  const pin = findPin(scene, anchor);
  if (pin) return pin;
  throw new CircuitError(`There is no pin ${anchor.join('.')} on the sheet "${scene.sheet.name}".`);
}

/** Leaves room for a part's own size and for its wires. */
const FURTHEST = LIMITS.coordinate - 5000;

export function checkPlace(at: readonly number[] = []): void {
  if (!at.every((value) => Math.abs(value) <= FURTHEST))
    throw new CircuitError('That is past the edge of the sheet.');
}

/** Disconnects a pin that has lost the last one that it was wired to, rather than leave it a label nobody chose. */
function withoutLonePins(before: Scene, circuit: Circuit, sheet: Sheet): Sheet {
  const lone = sceneOf(circuit, sheet).nets.filter(({ name, pins, drawings }) => {
    const was = before.netsByName.get(name);
    return (
      pins.length === 1 && drawings.length === 0 && was && was.pins.length > 1 && isAutomatic(name, was.pins)
    );
  });
  return withRefs(sheet, new Map(lone.map(({ pins }) => [pins[0], undefined])));
}

/** Keeps only the pins that `nameOf` gives a name, under that name. */
export function withPinsRenamed(part: Part, nameOf: (pin: string) => string | undefined): Part {
  const entries = Object.entries(part.pins ?? {});
  const { invert = [], ...rest } = part;
  if ([...entries.map(([pin]) => pin), ...invert].every((pin) => nameOf(pin) === pin)) return part;
  const inverted = invert.flatMap((pin) => nameOf(pin) ?? []);
  return withPins(
    { ...(rest as Part), ...(inverted.length > 0 && { invert: inverted }) },
    entries.map(([pin, ref]) => [nameOf(pin) ?? pin, nameOf(pin) === undefined ? undefined : ref]),
  );
}

type PortNames = (port: string) => string | undefined;

function withInstancesUpdated(
  before: Circuit,
  after: Circuit,
  parent: Sheet,
  from: string,
  to: string,
  portOf: PortNames,
): Sheet {
  const ids = new Set(parent.parts.filter((part) => placedSheet(part) === from).map((part) => part.id));
  if (ids.size === 0) return parent;
  const updated = (part: Part): Part => withPinsRenamed(from === to ? part : { ...part, sheet: to }, portOf);
  const changed = { ...parent, parts: parent.parts.map((part) => (ids.has(part.id) ? updated(part) : part)) };
  const heirOf = (part: string, pin: string): PinAnchor | undefined => {
    const name = ids.has(part) ? portOf(pin) : pin;
    return name === undefined ? undefined : [part, name];
  };
  if (needsLayout(parent)) {
    const nets = parent.nets?.map(({ wires: _wires, labels = [], ...drawing }) => ({
      ...drawing,
      labels: labels
        .filter(isPinAnchor)
        .flatMap((label) => [heirOf(...label)].filter((heir) => heir !== undefined)),
    }));
    return nets ? { ...changed, nets } : changed;
  }
  const scene = sceneOf(before, parent);
  return withoutLonePins(
    scene,
    after,
    redraw(scene, after, changed, { heirOf: (pin) => heirOf(pin.part, pin.name) }),
  );
}

function withBoardRenamed(board: BoardMapping, renames: ReadonlyMap<string, string>): BoardMapping {
  const renamed = (key: string): string => {
    const { net, slice } = parseNetRef(key);
    return renames.get(key) ?? formatNetRef({ net: renames.get(net) ?? net, slice });
  };
  return {
    ...board,
    pins: Object.fromEntries(Object.entries(board.pins).map(([key, pin]) => [renamed(key), pin])),
  };
}

/**
 * Puts `sheet` in the place of the sheet `name`. If its name or its ports have changed, every instance follows,
 * wires and all; `renames` says which parts have new ids.
 */
export function replaceSheet(
  circuit: Circuit,
  name: string,
  sheet: Sheet,
  renames: ReadonlyMap<string, string> = new Map(),
): Circuit {
  const old = sheetNamed(circuit, name);
  if (old === sheet) return circuit;
  const board = old === circuit.sheets[0] && renames.size > 0 && circuit.board;
  const after = {
    ...circuit,
    ...(board && { board: withBoardRenamed(board, renames) }),
    sheets: circuit.sheets.map((each) => (each === old ? sheet : each)),
  };
  const ports = portsOf(sheet);
  if (sheet.name === name && JSON.stringify([...ports]) === JSON.stringify([...portsOf(old)])) return after;
  const portOf: PortNames = (port) => [renames.get(port) ?? port].find((heir) => ports.has(heir));
  const sheets = after.sheets.map((parent) =>
    withInstancesUpdated(circuit, after, parent, name, sheet.name, portOf),
  );
  return { ...after, sheets };
}

/** Ends an edit of the sheet that `scene` shows, whose parts are now those of `changed`. */
export function commit(
  circuit: Circuit,
  scene: Scene,
  changed: Sheet,
  options?: Redrawing,
  renames?: ReadonlyMap<string, string>,
): Circuit {
  if (changed === scene.sheet && !options) return replaceSheet(circuit, changed.name, changed);
  const touched = changed.parts.filter((part, index) => part !== scene.sheet.parts[index]);
  for (const part of touched) if (part.at !== scene.partsById.get(part.id)?.part.at) checkPlace(part.at);
  const drawn = redraw(scene, circuit, changed, options);
  const mayOrphan =
    changed.parts.length < scene.parts.length ||
    touched.some((part) => part.pins !== scene.partsById.get(part.id)?.part.pins);
  return replaceSheet(
    circuit,
    changed.name,
    mayOrphan ? withoutLonePins(scene, circuit, drawn) : drawn,
    renames,
  );
}

/** Replaces some parts, each by what `change` makes of it. */
export function changeParts(
  circuit: Circuit,
  scene: Scene,
  parts: readonly ScenePart[],
  change: (part: ScenePart) => Part,
): Circuit {
  const changes = new Map(parts.map((part) => [part.part, change(part)]));
  const isSame = [...changes].every(
    ([old, part]) => old === part || JSON.stringify(old) === JSON.stringify(part),
  );
  const { sheet } = scene;
  return commit(
    circuit,
    scene,
    isSame ? sheet : { ...sheet, parts: sheet.parts.map((part) => changes.get(part) ?? part) },
  );
}
