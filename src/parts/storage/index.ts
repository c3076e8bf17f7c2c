import type { PartDefinition } from '../definition.ts';
import { counter } from './counter.ts';
import { dLatch } from './d-latch.ts';
import { dff } from './dff.ts';
import { ignoringUnknown } from './ignore-unknown.ts';
import { jkff } from './jkff.ts';
import { monoflop } from './monoflop.ts';
import { register } from './register.ts';
import { shiftRegister } from './shift-register.ts';
import { srLatch } from './sr-latch.ts';
import { srff } from './srff.ts';
import { tff } from './tff.ts';

export const STORAGE: readonly PartDefinition[] = [
  ignoringUnknown(dff, ['d']),
  ignoringUnknown(jkff, ['j', 'k']),
  ignoringUnknown(tff, ['t']),
  srff,
  ignoringUnknown(dLatch, ['d']),
  srLatch,
  ignoringUnknown(register, ['d']),
  shiftRegister,
  ignoringUnknown(counter, []),
  monoflop,
];
