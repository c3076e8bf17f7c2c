import type { PartDefinition } from '../definition.ts';

export const IO: readonly PartDefinition[] = [];
