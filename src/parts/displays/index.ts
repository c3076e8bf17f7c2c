import type { PartDefinition } from '../definition.ts';

export const DISPLAYS: readonly PartDefinition[] = [];
