import type { Radix } from '../../base/bits.ts';
import { Preference } from '../state/preference.svelte.ts';

export const showValues = new Preference<boolean>('values', true);
export const busRadix = new Preference<Radix>('radix', 'hex');
