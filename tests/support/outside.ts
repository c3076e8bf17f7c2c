import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import type { TestContext } from 'vitest';

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const files = names.flatMap((name) => [name, `${name}.exe`]);
  return files
    .flatMap((file) => folders.map((folder) => join(folder, file)))
    .find((path) => existsSync(path));
}

/** Skips the test with a note; CI has everything, so there it fails. */
export function skipWithout(context: TestContext, what: string): never {
  if (process.env.CI) throw new Error(`${what} is missing, and CI skips nothing.`);
  return context.skip(`skipped: ${what} is missing`);
}

export function needProgram(context: TestContext, name: string) {
  return findProgram(name) ?? skipWithout(context, name);
}

export const OUTSIDE_DATA = resolve(process.env.PHAROS_DATA ?? '../shared/data');

/** A path among the outside circuits, which a clone does not have, even in CI. */
export function needData(context: TestContext, ...path: string[]) {
  const full = join(OUTSIDE_DATA, ...path);
  return existsSync(full) ? full : context.skip(`skipped: the outside data ${path.join('/')} is missing`);
}
