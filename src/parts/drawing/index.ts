import type { PartDefinition } from '../definition.ts';

export const DRAWING: readonly PartDefinition[] = [];
