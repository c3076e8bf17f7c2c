import type { PartDefinition } from '../definition.ts';
import { adder } from './adder.ts';
import { bitCounter } from './bit-counter.ts';
import { comparator } from './comparator.ts';
import { divider } from './divider.ts';
import { extender } from './extender.ts';
import { multiplier } from './multiplier.ts';
import { negator } from './negator.ts';
import { shifter } from './shifter.ts';
import { subtractor } from './subtractor.ts';

export const ARITHMETIC: readonly PartDefinition[] = [
  adder,
  subtractor,
  comparator,
  multiplier,
  divider,
  negator,
  shifter,
  extender,
  bitCounter,
];
