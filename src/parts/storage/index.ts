import type { PartDefinition } from '../definition.ts';

export const STORAGE: readonly PartDefinition[] = [];
