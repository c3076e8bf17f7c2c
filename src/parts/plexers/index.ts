import type { PartDefinition } from '../definition.ts';

export const PLEXERS: readonly PartDefinition[] = [];
