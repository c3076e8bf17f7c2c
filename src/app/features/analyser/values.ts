import { type Bits, formatBits } from '../../../base/bits.ts';
import type { Lane } from './instruments.svelte.ts';
import type { LanePicture } from './protocol.ts';

export function valueText(bits: Bits, { radix }: Lane, { stateNames }: LanePicture): string {
  return (radix ? undefined : stateNames?.get(bits)) ?? formatBits(bits, radix ?? 'hex');
}
