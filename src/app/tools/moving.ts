import { type Point, samePoint } from '../../base/geometry.ts';
import { duplicateParts, moveParts } from '../../schematic/edits/index.ts';
import { selection } from '../state/selection.svelte.ts';
import { editor, isDrag, offsetOf, type Pointer, type Tool } from './editor.svelte.ts';
import { commitMaking, type Making, previewMaking } from './making.ts';

/** A press on a part: a click selects it, and a drag moves the selection, or with Alt a copy of it. */
export class Moving implements Tool {
  readonly cursor = 'move';
  private offset?: Point;
  private readonly wasSelected: boolean;

  constructor(
    private readonly start: Pointer,
    private readonly id: string,
  ) {
    this.wasSelected = selection.has(id);
    if (!this.wasSelected) selection.selectParts(start.adding ? [...selection.ids, id] : [id]);
  }

  move(pointer: Pointer): void {
    const offset = offsetOf(this.start, pointer);
    if (this.offset ? samePoint(this.offset, offset) : !isDrag(this.start, pointer)) return;
    this.offset = offset;
    previewMaking(this.making(offset));
  }

  up(): void {
    const { offset, id, start } = this;
    editor.use();
    if (offset && !samePoint(offset, [0, 0]))
      commitMaking(start.copying ? 'Duplicate' : 'Move', this.making(offset));
    else if (!offset && this.wasSelected)
      selection.selectParts(start.adding ? selection.ids.filter((other) => other !== id) : [id]);
  }

  private making(offset: Point): Making {
    const { ids } = selection;
    return (circuit, sheet) =>
      this.start.copying
        ? duplicateParts(circuit, sheet, ids, offset)
        : { circuit: moveParts(circuit, sheet, ids, offset), ids };
  }
}
