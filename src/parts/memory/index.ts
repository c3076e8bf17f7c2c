import type { PartDefinition } from '../definition.ts';

export const MEMORY: readonly PartDefinition[] = [];
