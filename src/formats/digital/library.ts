import { CHIP_DATA, chipNamed } from '../../parts/chips/index.ts';
import { pinoutOf } from '../../parts/chips/pinout.ts';
import { stemOf } from '../paths.ts';
import { legPlace } from './ports.ts';
import type { Translation } from './translation.ts';

/** The `Width` of the packages in Digital's library, where it is not the usual one. */
const WIDTHS = new Map(
  Object.entries({
    74109: 7,
    74116: 9,
    74181: 11,
    74190: 7,
    74191: 7,
    74193: 7,
    74198: 7,
    74381: 6,
    74382: 6,
  }),
);
const USUAL_WIDTH = 5;

/** Our chip in place of a file of Digital's library, such as `7404.dig`, with its legs where that one's are. */
export function libraryChip(file: string): Translation | undefined {
  const [, number] = /^(74\d+)(real)?$/i.exec(stemOf(file)) ?? [];
  const type = number && chipNamed(number)?.type;
  const chip = CHIP_DATA.find(([each]) => each === type);
  if (!chip) return undefined;
  const { legs } = pinoutOf(chip);
  const width = WIDTHS.get(number) ?? USUAL_WIDTH;
  const pins = new Map(legs.map((name, index) => [name, legPlace(index + 1, legs.length, width)]));
  pins.delete('NC');
  const names = Object.fromEntries(Array.from(pins.keys(), (name) => [name, name]));
  return { pins, pieces: [{ type: chip[0], settings: { drawing: 'package', spacing: 4 }, pins: names }] };
}
