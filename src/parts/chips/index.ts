import type { PartDefinition } from '../definition.ts';
import { ARITHMETIC_CHIPS } from './arithmetic.ts';
import type { Chip } from './chip.ts';
import { CODER_CHIPS } from './coders.ts';
import { COUNTER_CHIPS } from './counters.ts';
import { defineChip } from './definition.ts';
import { FLIP_FLOP_CHIPS } from './flip-flops.ts';
import { GATE_CHIPS } from './gates.ts';
import { REGISTER_CHIPS } from './registers.ts';
import { timer } from './timer.ts';

const rank = ([number]: Chip): number =>
  number.startsWith('74') ? Number(number.slice(2)) : 10_000 + Number(number);

/** By number, the 74 series first. */
export const CHIP_DATA: readonly Chip[] = [
  ...GATE_CHIPS,
  ...FLIP_FLOP_CHIPS,
  ...COUNTER_CHIPS,
  ...REGISTER_CHIPS,
  ...ARITHMETIC_CHIPS,
  ...CODER_CHIPS,
].sort((a, b) => rank(a) - rank(b));

export const CHIPS: readonly PartDefinition[] = [...CHIP_DATA.map(defineChip), timer];

/** The chip that a marking names, whatever its maker, series and package: `74LS00`, `SN74HC00N`, `CD4017B`, `744017`. */
export function chipNamed(marking: string): PartDefinition | undefined {
  const [, series = '', number] = /^[A-Z]{0,3}(74[A-Z]{0,4})?(\d{2,5})[A-Z]{0,4}$/i.exec(marking) ?? [];
  const wanted = [series ? `74${number}` : number, number];
  return CHIPS.find(({ type }) => wanted.includes(type));
}
