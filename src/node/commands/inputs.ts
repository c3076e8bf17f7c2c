import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CircuitError, inFile } from '../../base/problems.ts';
import { compareText, listOf } from '../../base/words.ts';
import { extensionOf, isHidden, stemOf } from '../../formats/source/paths.ts';
import { isProjectFile } from '../../formats/hdl/reading/folders.ts';
import { isHdl, isVhdl } from '../../formats/hdl/reading/languages.ts';
import { isCircuitFile, looksNative, mayBeRenamed } from '../../formats/file-kinds.ts';
import { isFolder, listEntries, listFiles, readBytes } from '../files.ts';
import type { HdlFlags } from './hdl-flags.ts';

/** Expands `*` and `?`, which Windows shells do not. Brackets are common in names, so they mean themselves. */
async function expandWildcards(path: string): Promise<string[]> {
  const [, folder = '', rest] = /^([^*?]*[\\/])?(.*[*?].*)$/s.exec(path) ?? [];
  if (rest === undefined || existsSync(path)) return [path];
  const { escapePath, glob } = await import('tinyglobby');
  const cwd = folder.replaceAll('\\', '/');
  const matches = await glob(rest.replaceAll('\\', '/').replace(/[^*?]+/g, escapePath), {
    cwd,
    onlyFiles: false,
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
  });
  return matches.length > 0 ? matches.sort(compareText).map((match) => join(cwd, match)) : [path];
}

export interface Input {
  readonly file: string;
  /** For a file that was found in a folder: the subfolder that holds it, or else that folder. */
  readonly root?: string;
}

export interface Inputs {
  readonly inputs: readonly Input[];
  /** What the folders hold that is no circuit, one line for each of their entries. */
  readonly passedOver: readonly string[];
}

async function isInput(path: string, file: string): Promise<boolean> {
  if (isCircuitFile(file) || extensionOf(file) === '.zip') return true;
  const bytes = mayBeRenamed(file) && (await readBytes(path).catch(() => undefined));
  return bytes ? looksNative(bytes) : false;
}

/** An FPGA project is one design. So is any folder for which a board or a top is named. */
async function expandFolder(path: string, { onBoard, top }: HdlFlags): Promise<Inputs> {
  const entries = (await isFolder(path)) ? await listEntries(path) : [];
  if ((onBoard ?? top) !== undefined || entries.some(({ name }) => isProjectFile(name)))
    return { inputs: [{ file: path }], passedOver: [] };
  const [inputs, passedOver]: [Input[], string[]] = [[], []];
  for (const entry of entries) {
    if (isHidden(entry.name)) continue;
    const own = join(path, entry.name);
    const root = entry.isDirectory() ? own : path;
    const files = entry.isDirectory() ? (await listFiles(own, Infinity)).sort(compareText) : [entry.name];
    if (
      entry.isDirectory() &&
      files.some(isProjectFile) &&
      files.every((file) => isHdl(file) || !isCircuitFile(file))
    ) {
      inputs.push({ file: own, root });
      continue;
    }
    const others: string[] = [];
    const beside = entry.isDirectory() ? files : entries.map(({ name }) => name);
    const isExport = (file: string): boolean =>
      isVhdl(file) &&
      beside.some((other) => stemOf(other) === stemOf(file) && isCircuitFile(other) && !isVhdl(other));
    for (const file of files) {
      if (!isExport(file) && (await isInput(join(root, file), file)))
        inputs.push({ file: join(root, file), root });
      else others.push(file);
    }
    if (files.length === 0) passedOver.push(`${own}, which is empty`);
    else if (others.length > 0) passedOver.push(root === own ? `${listOf(others)} in ${own}` : own);
  }
  return inputs.length > 0 ? { inputs, passedOver } : { inputs: [{ file: path }], passedOver };
}

/** Expands wildcards, then each folder to its circuits and zips. A path that gives nothing stays, to be reported. */
export async function findInputs(paths: readonly string[], flags: HdlFlags = {}): Promise<Inputs> {
  const matches = (await Promise.all(paths.map(expandWildcards))).flat();
  const found = await Promise.all(matches.map((path) => expandFolder(path, flags)));
  return {
    inputs: found.flatMap(({ inputs }) => inputs),
    passedOver: found.flatMap(({ passedOver }) => passedOver),
  };
}

export async function inputFiles(paths: readonly string[], flags: HdlFlags = {}): Promise<string[]> {
  return (await findInputs(paths, flags)).inputs.map(({ file }) => file);
}

export async function inputFile(path: string): Promise<string> {
  const matches = await expandWildcards(path);
  if (matches.length === 1) return matches[0];
  throw new CircuitError(
    inFile(path, `it matches ${matches.length} files. Name one, such as ${matches[0]}.`),
  );
}
