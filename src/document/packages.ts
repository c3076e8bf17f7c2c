import { groupBy } from '../base/lists.ts';
import { type Problem, problemAt } from '../base/problems.ts';
import { listOf } from '../base/words.ts';
import type { Chip } from '../parts/chips/chip.ts';
import { findChip } from '../parts/chips/index.ts';
import { isTtl, markingOf } from '../parts/chips/marking.ts';
import { pinoutOf } from '../parts/chips/pinout.ts';
import type { Part, Sheet } from './circuit.ts';
import { typeInfo } from './part-info.ts';

// The parts `U1:A` and `U1:B` are two units of the package `U1`. Like ids, packages belong to their sheet.

/** A part that is a chip, or one unit of a chip. */
export interface PlacedChip {
  readonly part: Part;
  readonly chip: Chip;
  /** Such as `74LS00`. */
  readonly marking: string;
  /** From 1; 0 is the whole chip. */
  readonly unit: number;
  readonly unitCount: number;
  /** Its id without a unit's letter. */
  readonly package: string;
}

const LETTERS = 'ABCDEFGH';

export function unitId(name: string, unit: number): string {
  return unit ? `${name}:${LETTERS[unit - 1]}` : name;
}

/** The package and the unit that an id names; the unit is 0 if it has no letter. */
export function parseUnitId(id: string): { name: string; unit: number } {
  const [, name = id, letter] = /^(.+):([A-H])$/su.exec(id) ?? [];
  return { name, unit: letter ? LETTERS.indexOf(letter) + 1 : 0 };
}

export function placedChip(part: Part): PlacedChip | undefined {
  const chip = findChip(part.type)?.chip;
  if (!chip) return undefined;
  const { series, unit } = typeInfo(part).settings;
  return {
    part,
    chip,
    marking: markingOf(chip[0], String(series).toUpperCase()),
    unit: Number(unit),
    unitCount: pinoutOf(chip).units.length,
    package: parseUnitId(part.id).name,
  };
}

export function packagesOf(parts: readonly Part[]): Map<string, PlacedChip[]> {
  return groupBy(
    parts.flatMap((part) => placedChip(part) ?? []),
    (placed) => placed.package,
  );
}

/** Why two parts cannot lie in one package, if they cannot. */
export function unitClash(a: PlacedChip, b: PlacedChip): string | undefined {
  const [first, second] = [a.part.id, b.part.id];
  if (a.marking !== b.marking)
    return `${first} is a ${a.marking} and ${second} a ${b.marking}, but ${a.package} can be only one chip.`;
  if (a.unit && b.unit && a.unit !== b.unit) return undefined;
  return a.unit === b.unit && a.unit
    ? `${first} and ${second} are both unit ${a.unit} of ${a.package}, so they have the same pins.`
    : `${first} and ${second} use the same pins of ${a.package}, since one is the whole chip.`;
}

/** Parts that share a package's name, but cannot share the package. */
export function unitProblems({ name: sheet, parts }: Sheet): Problem[] {
  return [...packagesOf(parts).values()].flatMap((members) =>
    members.flatMap((placed, index) => {
      const [cause] = members.slice(0, index).flatMap((earlier) => unitClash(earlier, placed) ?? []);
      if (!cause) return [];
      const advice = 'Rename one, or number all parts anew.';
      return problemAt({ sheet, part: placed.part.id }, 'unit', 'warning', `${cause} ${advice}`);
    }),
  );
}

/** Open inputs of a TTL chip that would do nothing at 0, such as a 7490's resets. On a breadboard they read 1. */
function openInputProblems(sheet: string, { part, chip, marking }: PlacedChip): Problem[] {
  const { pins, settings } = typeInfo(part);
  const readsHigh = settings.open === 'high';
  if (!readsHigh && !isTtl(chip[0], String(settings.series))) return [];
  const isWired = (pin: string): boolean => part.pins?.[pin] !== undefined;
  const open = [...pinoutOf(chip).pins].filter(
    ([name, { open, feeds }]) => open === 0 && pins.has(name) && !isWired(name) && feeds?.some(isWired),
  );
  if (open.length === 0) return [];
  const names = listOf(open.map(([name]) => `${part.id}.${name}`));
  const [state, them] = open.length > 1 ? ['are open and read', 'them'] : ['is open and reads', 'it'];
  const cause = readsHigh
    ? `${names} ${state} 1, as on a real TTL chip, which may keep ${part.id} from working. Wire ${them} to GND, or to VCC if 1 is meant.`
    : `${names} ${state} 0 here, but an open input of a real ${marking} reads 1, as in all TTL. Wire ${them} to GND, or set "open" to "high" to see what the real chip does.`;
  return [problemAt({ sheet, part: part.id, pin: open[0][0] }, 'open-input', 'warning', cause)];
}

/** What would make a sheet's chips work differently, or be impossible to wire, on a breadboard. */
export function chipProblems(sheet: Sheet): Problem[] {
  const types = new Set<string>();
  for (const { type } of sheet.parts) types.add(type);
  if (![...types].some((type) => findChip(type))) return [];
  const chips = sheet.parts.flatMap((part) => placedChip(part) ?? []);
  return [...unitProblems(sheet), ...chips.flatMap((placed) => openInputProblems(sheet.name, placed))];
}
