import type { PartDefinition } from '../definition.ts';
import { pulldown, pullup } from './pulls.ts';
import { ground, power } from './rails.ts';
import { resistor } from './resistor.ts';
import { splitter } from './splitter.ts';
import { unsupported } from './unsupported.ts';

export const WIRING: readonly PartDefinition[] = [
  splitter,
  power,
  ground,
  pullup,
  pulldown,
  resistor,
  unsupported,
];
