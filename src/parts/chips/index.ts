import type { PartDefinition } from '../definition.ts';

export const CHIPS: readonly PartDefinition[] = [];
