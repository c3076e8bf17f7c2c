import type { PartDefinition } from '../definition.ts';
import { comparator } from './comparator.ts';

export const ARITHMETIC: readonly PartDefinition[] = [comparator];
