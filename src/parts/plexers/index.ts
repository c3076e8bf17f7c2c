import type { PartDefinition } from '../definition.ts';
import { bitSelector } from './bit-selector.ts';
import { decoder } from './decoder.ts';
import { demultiplexer } from './demultiplexer.ts';
import { multiplexer } from './multiplexer.ts';
import { priorityEncoder } from './priority-encoder.ts';
import { segmentDecoder } from './segment-decoder.ts';

export const PLEXERS: readonly PartDefinition[] = [
  multiplexer,
  demultiplexer,
  decoder,
  priorityEncoder,
  bitSelector,
  segmentDecoder,
];
