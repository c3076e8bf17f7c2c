import type { PartDefinition } from '../definition.ts';

export const GATES: readonly PartDefinition[] = [];
