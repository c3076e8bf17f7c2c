import type { PartDefinition } from '../definition.ts';
import { counter } from './counter.ts';
import { dLatch } from './d-latch.ts';
import { dff } from './dff.ts';
import { jkff } from './jkff.ts';
import { monoflop } from './monoflop.ts';
import { register } from './register.ts';
import { shiftRegister } from './shift-register.ts';
import { srLatch } from './sr-latch.ts';
import { srff } from './srff.ts';
import { tff } from './tff.ts';

export const STORAGE: readonly PartDefinition[] = [
  dff,
  jkff,
  tff,
  srff,
  dLatch,
  srLatch,
  register,
  shiftRegister,
  counter,
  monoflop,
];
