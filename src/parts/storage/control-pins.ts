import type { Edge } from '../../netlist/cells.ts';
import { clockInput, optional, type Pin } from '../pins.ts';
import { word } from '../settings.ts';

// Wherever they appear, `set` and `reset` act at once, while `clear` and `load` wait for the clock.

export const ENABLE = optional(1, 1, { label: 'en' });
export const LOAD = optional(0);
export const CLEAR = optional(0, 1, { label: 'clr' });
export const RESET = optional(0, 1, { label: 'R', side: 'bottom' });

export function clockOn(edge: Edge): Pin {
  return clockInput({ activeLow: edge === 'falling' });
}

export const init = word('What it holds at power-on.');
