import { samePoint } from '../../base/geometry.ts';
import type { Place } from '../../base/problems.ts';
import { moveParts } from '../../schematic/edits/index.ts';
import { isEnabled, openContextMenu, runCommand } from '../commands/dispatch.ts';
import { ARROW_KEYS } from '../commands/shortcuts.ts';
import { allCommands, type ContextKind } from '../feature.ts';
import { camera } from '../state/camera.svelte.ts';
import { drawing } from '../state/drawing.svelte.ts';
import { NO_ITEMS, selection } from '../state/selection.svelte.ts';
import { shell } from '../state/shell.svelte.ts';
import { view } from '../state/view.svelte.ts';
import { Boxing } from './boxing.ts';
import { editor, isDrag, type Pointer, pointerAt, type Tool } from './editor.svelte.ts';
import { Moving } from './moving.ts';
import { askForLabel, askForName, labelTargetsOf, refOf } from './naming.ts';
import { Playing } from './playing.ts';
import { Resizing } from './resizing.ts';
import { WirePress } from './wire-press.ts';
import { Wiring } from './wiring.ts';

const LONG_STEP = 5;
const KEYBOARD = -2;

/** What a press starts, with no tool to pick. */
function toolFor(pointer: Pointer): Tool | undefined {
  const { hit } = pointer;
  switch (hit?.kind) {
    case 'pin':
      return new Wiring(pointer);
    case 'wire':
      return new WirePress(pointer, hit.segment);
    case 'label':
      return void selection.select(pointer.adding ? selection.items : NO_ITEMS, {
        labels: [{ ref: hit.label.ref, at: hit.label.at }],
      });
    case 'part':
      return hit.part.backdrop && !selection.has(hit.part.id)
        ? new Boxing(pointer, hit.part.id)
        : new Moving(pointer, hit.part.id);
    default:
      return new Boxing(pointer);
  }
}

/** Hands what pointers and keys do on the schematic to the controls and the tools. */
export class Gestures {
  /** By pointer, so that two players can press at once. */
  private readonly plays = new Map<number, { readonly start: Pointer; readonly playing: Playing }>();
  /** Whether the first press of what may be a double click went to a tool that was already at work. */
  private presses: readonly boolean[] = [];

  /** Whether a finger there does something other than pan. */
  grabs(pointer: Pointer): boolean {
    const { hit } = pointer;
    if (Playing.controlAt(pointer)) return true;
    if (shell.embedded) return false;
    if (Resizing.at(pointer)) return true;
    return (
      editor.tool !== undefined || hit?.kind === 'pin' || (hit?.kind === 'part' && selection.has(hit.part.id))
    );
  }

  down(id: number, pointer: Pointer): void {
    editor.pointer = pointer;
    this.presses = [...this.presses.slice(-1), editor.tool !== undefined];
    const control = editor.tool ? undefined : Playing.controlAt(pointer);
    if (control) this.plays.set(id, { start: pointer, playing: new Playing(...control) });
    else if (!editor.tool && !shell.embedded && drawing.ready)
      editor.use(Resizing.at(pointer) ?? toolFor(pointer));
  }

  /** With `mayDrag`, a drag that began on a control moves its part. */
  move(id: number, pointer: Pointer, mayDrag: boolean): void {
    editor.pointer = pointer;
    const play = this.plays.get(id);
    if (
      play &&
      mayDrag &&
      !shell.embedded &&
      isDrag(play.start, pointer) &&
      !samePoint(play.start.snapped, pointer.snapped)
    ) {
      this.cancel(id);
      editor.use(new Moving(play.start, play.playing.placed.id));
    }
    editor.tool?.move?.(pointer);
  }

  up(id: number, pointer: Pointer): void {
    const play = this.plays.get(id);
    this.plays.delete(id);
    if (play) play.playing.release();
    else editor.tool?.up?.(pointer);
    // What lies under the pointer may have changed.
    editor.pointer = pointerAt(pointer.at);
  }

  cancel(id: number): void {
    this.plays.get(id)?.playing.cancel();
    if (!this.plays.delete(id)) editor.use();
  }

  doubleClick(pointer: Pointer): void {
    const { hit } = pointer;
    if (!hit || editor.tool || this.presses[0] || Playing.controlAt(pointer)) return;
    if (hit.kind !== 'part') return void (shell.embedded || askForLabel(labelTargetsOf(hit)));
    const place = { ...view.place, part: hit.part.id };
    const opener = allCommands().find((command) => command.opens && isEnabled(command, place));
    if (opener) void runCommand(opener, place);
    else if (!shell.embedded) askForName(hit.part);
  }

  contextMenu({ hit, at }: Pointer): void {
    if (editor.tool || this.plays.size > 0) return editor.use();
    const net = refOf(hit);
    const owner = hit?.kind === 'part' ? hit.part.id : hit?.kind === 'pin' ? hit.pin.part : undefined;
    if (hit?.kind === 'wire') selection.select({ segments: [hit.segment] });
    else if (hit?.kind === 'label') selection.select({ labels: [{ ref: hit.label.ref, at: hit.label.at }] });
    else if (net !== undefined) selection.selectNet(net);
    else if (owner === undefined) selection.clear();
    else if (!selection.has(owner)) selection.selectParts([owner]);
    const [kind, place]: [ContextKind, Place] =
      net === undefined
        ? [owner === undefined ? 'canvas' : 'part', { ...view.place, part: owner }]
        : ['net', { ...view.place, net }];
    openContextMenu(kind, place, ...camera.toWindow(at));
  }

  /** True if it takes the key. */
  key(event: KeyboardEvent): boolean {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (editor.tool?.key?.(key)) return true;
    const steering = editor.tool !== undefined || selection.ids.length === 0;
    const step = ARROW_KEYS.get(key);
    if (step) {
      const [dx, dy] = step.map((way) => way * (event.shiftKey ? LONG_STEP : 1));
      if (steering) this.steer(dx, dy);
      else drawing.edit('Move', (circuit, sheet) => moveParts(circuit, sheet, selection.ids, [dx, dy]));
    } else if (key === 'Enter' && steering && (editor.tool ?? editor.byKeyboard)) {
      const pointer = pointerAt(editor.here.snapped, event);
      this.down(KEYBOARD, pointer);
      this.up(KEYBOARD, pointer);
    } else if (key === 'Escape') {
      if (editor.tool) editor.use();
      else selection.clear();
    } else return false;
    return true;
  }

  private steer(dx: number, dy: number): void {
    const [x, y] = editor.here.snapped;
    editor.byKeyboard = true;
    camera.keepInSight([x + dx, y + dy]);
    this.move(KEYBOARD, pointerAt([x + dx, y + dy]), false);
  }
}
