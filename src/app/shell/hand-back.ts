import { focusCanvas } from '../tools/editor.svelte.ts';

let lastByPointer = false;

export function noteInput({ type }: Event): void {
  lastByPointer = type === 'pointerdown';
}

/** A list that was worked by mouse or finger would keep the next letters, which are meant as shortcuts or for the game. */
export function handKeysBack({ target }: Event): void {
  if (lastByPointer && target instanceof HTMLSelectElement && !target.closest('dialog')) focusCanvas();
}
