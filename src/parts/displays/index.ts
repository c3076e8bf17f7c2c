import type { PartDefinition } from '../definition.ts';
import { bcdDisplay } from './bcd-display.ts';
import { ledMatrix } from './led-matrix.ts';
import { led } from './led.ts';
import { legend } from './legend.ts';
import { multiplexedDisplay } from './multiplexed-display.ts';
import { rgbLed } from './rgb-led.ts';
import { sevenSegment } from './seven-segment.ts';
import { terminal } from './terminal.ts';

export const DISPLAYS: readonly PartDefinition[] = [
  led,
  rgbLed,
  bcdDisplay,
  sevenSegment,
  multiplexedDisplay,
  ledMatrix,
  legend,
  terminal,
];
