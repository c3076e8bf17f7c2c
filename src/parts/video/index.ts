import type { PartDefinition } from '../definition.ts';

export const VIDEO: readonly PartDefinition[] = [];
