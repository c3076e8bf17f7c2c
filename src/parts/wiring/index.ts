import type { PartDefinition } from '../definition.ts';

export const WIRING: readonly PartDefinition[] = [];
