import type { PartDefinition } from '../definition.ts';
import { buffer } from './buffer.ts';
import { LOGIC_GATES } from './logic-gates.ts';
import { not } from './not.ts';
import { tristate } from './tristate.ts';

export const GATES: readonly PartDefinition[] = [...LOGIC_GATES, not, buffer, tristate];
