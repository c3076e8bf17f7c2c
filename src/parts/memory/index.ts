import type { PartDefinition } from '../definition.ts';
import { ignoringUnknown } from '../storage/ignore-unknown.ts';
import { dualPortRam } from './dual-port-ram.ts';
import { ram } from './ram.ts';
import { registerFile } from './register-file.ts';
import { rom } from './rom.ts';

export const MEMORY: readonly PartDefinition[] = [
  rom,
  ignoringUnknown(ram, ['address'], 'write'),
  dualPortRam,
  registerFile,
];
