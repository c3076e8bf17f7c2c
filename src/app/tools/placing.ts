import { type Point, samePoint } from '../../base/geometry.ts';
import { addPart, mirrorParts, rotateParts } from '../../schematic/edits/index.ts';
import type { Entry } from '../palette/entries.ts';
import { onSchematic } from './conditions.ts';
import { editor, focusCanvas, type Pointer, type Tool } from './editor.svelte.ts';
import { commitMaking, type Making, previewMaking } from './making.ts';

/** Something new follows the pointer until a click puts it down. */
export class Placing implements Tool {
  readonly hint: string;
  readonly cursor = 'crosshair';
  private at?: Point;
  private turns = 0;
  private mirrored = false;

  constructor(
    private readonly title: string,
    private readonly makeAt: (at: Point) => Making,
    private readonly again = false,
  ) {
    this.hint = `${title}: click the sheet. R rotates, X mirrors, Esc ${again ? 'ends' : 'cancels'}.`;
  }

  move({ snapped }: Pointer): void {
    if (this.at && samePoint(this.at, snapped)) return;
    this.at = snapped;
    previewMaking(this.making(snapped));
  }

  up({ snapped }: Pointer): void {
    if (commitMaking(this.title, this.making(snapped))) editor.use(this.again ? this : undefined);
    this.at = snapped;
  }

  key(key: string): boolean {
    if (key === 'r' || key === 'R') this.turns = (this.turns + (key === 'r' ? 1 : 3)) % 4;
    else if (key === 'x') this.mirrored = !this.mirrored;
    else return false;
    if (this.at) previewMaking(this.making(this.at));
    return true;
  }

  private making(at: Point): Making {
    return (before, sheet) => {
      const made = this.makeAt(at)(before, sheet);
      let { circuit } = made;
      if (this.mirrored) circuit = mirrorParts(circuit, sheet, made.ids, 'horizontal');
      if (this.turns > 0) circuit = rotateParts(circuit, sheet, made.ids, this.turns);
      return { ...made, circuit };
    };
  }
}

function placingOf({ title, part: { id, ...template } }: Entry, again: boolean): Placing {
  return new Placing(
    `Place ${title}`,
    (at) => (circuit, sheet) => addPart(circuit, sheet, { ...template, at }),
    again,
  );
}

export function startPlacing(entry: Entry): void {
  if (onSchematic()) editor.begin(placingOf(entry, true));
}

function isOnCanvas({ target }: Event): boolean {
  return target instanceof Element && target.closest('[data-canvas]') !== null;
}

/** For a press outside the canvas: if it is let go over the canvas, the part is dropped there. */
export function dragToPlace(press: PointerEvent, entry: Entry): void {
  if (press.button !== 0 || !onSchematic()) return;
  // A finger would keep its events on what it pressed.
  (press.target as Element).releasePointerCapture(press.pointerId);
  const tool = placingOf(entry, false);
  const ended = new AbortController();
  const enter = (event: Event): void => {
    if (editor.tool !== tool && isOnCanvas(event)) editor.use(tool);
  };
  addEventListener('pointermove', enter, { signal: ended.signal, capture: true });
  const end = (event: Event): void => {
    ended.abort();
    if (editor.tool === tool) editor.use();
    if (isOnCanvas(event)) focusCanvas();
  };
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, end, { signal: ended.signal });
}
