import type { Patch } from 'immer';

type Path = Patch['path'];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Items that stay are known by identity, so that a list's patches hold only what came and went. */
function listPatches(before: readonly unknown[], after: readonly unknown[], path: Path): Patch[] {
  if (before.length === after.length) {
    return after.flatMap((item, index) => patchesBetween(before[index], item, [...path, index]));
  }
  const [had, has] = [new Set(before), new Set(after)];
  const [stayed, stays] = [before.filter((item) => has.has(item)), after.filter((item) => had.has(item))];
  if (stayed.length !== stays.length || stayed.some((item, index) => item !== stays[index])) {
    return [{ op: 'replace', path, value: after }];
  }
  return [
    ...before
      .flatMap((item, index): Patch[] => (has.has(item) ? [] : [{ op: 'remove', path: [...path, index] }]))
      .reverse(),
    ...after.flatMap((value, index): Patch[] =>
      had.has(value) ? [] : [{ op: 'add', path: [...path, index], value }],
    ),
  ];
}

/** Patches reach down to a part, a net's drawing or a test, and take each of those whole. */
const DEEPEST = 4;

export function patchesBetween(before: unknown, after: unknown, path: Path = []): Patch[] {
  if (before === after) return [];
  if (path.length < DEEPEST && Array.isArray(before) && Array.isArray(after))
    return listPatches(before, after, path);
  // A board's pins are keyed by users' names, which immer does not take in a path.
  if (path.length >= DEEPEST || path[0] === 'board' || !isRecord(before) || !isRecord(after)) {
    return [{ op: 'replace', path, value: after }];
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key): Patch[] =>
    key in after
      ? patchesBetween(before[key], after[key], [...path, key])
      : [{ op: 'remove', path: [...path, key] }],
  );
}
