import type { Place } from '../../../base/problems.ts';
import { findSheet, type Part } from '../../../document/circuit.ts';
import { DEFINITIONS } from '../../../parts/catalog.ts';
import { doc } from '../../state/document.svelte.ts';
import { shell } from '../../state/shell.svelte.ts';

export function isMemory(part: Part): boolean {
  const settings = DEFINITIONS.get(part.type)?.settings ?? {};
  return 'contents' in settings && 'addressWidth' in settings;
}

export function memoryAt({ sheet, part: id }: Place): Part | undefined {
  return findSheet(doc.circuit, sheet)?.parts.find((part) => part.id === id && isMemory(part));
}

/** The memory part that the panel shows. */
export const viewed = $state<{ place?: Place }>({});

export function viewMemory(place: Place): void {
  viewed.place = place;
  shell.panel = 'memory';
}
