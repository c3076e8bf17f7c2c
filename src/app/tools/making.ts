import type { Point } from '../../base/geometry.ts';
import type { Circuit } from '../../document/circuit.ts';
import type { Added } from '../../schematic/edits/index.ts';
import { drawing } from '../state/drawing.svelte.ts';
import { selection } from '../state/selection.svelte.ts';
import { editor } from './editor.svelte.ts';

/** An edit that makes parts. */
export type Making = (circuit: Circuit, sheet: string) => Added;

export function previewMaking(make: Making, line?: readonly Point[]): void {
  editor.preview((before, sheet) => {
    const { circuit, ids } = make(before, sheet);
    editor.sketch = { fresh: ids, line };
    return circuit;
  });
}

/** Applies it, and selects what it made. */
export function commitMaking(title: string, make: Making): boolean {
  let made: readonly string[] = [];
  const done = drawing.edit(title, (before, sheet) => {
    const { circuit, ids } = make(before, sheet);
    made = ids;
    return circuit;
  });
  if (done) selection.selectParts(made);
  return done;
}
