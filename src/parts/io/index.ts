import type { PartDefinition } from '../definition.ts';
import { button } from './button.ts';
import { clock } from './clock.ts';
import { constantValue } from './constant.ts';
import { dipSwitch } from './dip-switch.ts';
import { inputPort } from './input.ts';
import { outputPort } from './output.ts';
import { powerOnReset } from './power-on-reset.ts';
import { probe } from './probe.ts';
import { random } from './random.ts';
import { toggleSwitch } from './switch.ts';
import { textKeyboard } from './text-keyboard.ts';

export const IO: readonly PartDefinition[] = [
  inputPort,
  outputPort,
  button,
  toggleSwitch,
  dipSwitch,
  clock,
  constantValue,
  random,
  probe,
  powerOnReset,
  textKeyboard,
];
