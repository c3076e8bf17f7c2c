import { join } from 'node:path';
import { CircuitError, inFile } from '../base/problems.ts';
import { listOf } from '../base/words.ts';
import { isCircuitFile } from '../formats/file-kinds.ts';
import { SeveralTops } from '../formats/hdl/reading/errors.ts';
import { isProjectOrPinFile, isUsedByProjects } from '../formats/hdl/reading/folders.ts';
import { isHdl } from '../formats/hdl/reading/languages.ts';
import { hdlEntriesOf, mainFilesOf } from '../formats/main-files.ts';
import { type Bundle, fileIn, sourceIn, unzip } from '../formats/source/bundle.ts';
import { normalPath } from '../formats/source/paths.ts';
import type { ReadOptions, Source } from '../formats/source/reader.ts';
import { diskSource, mayRead, type PathOptions } from './disk-source.ts';
import { listFiles, needBytes } from './files.ts';

// Finds the circuit in a folder or a zip.

function onlyMainFile(bundle: Bundle, label: string, options: ReadOptions): string {
  const mains = mainFilesOf(bundle, options);
  if (mains.length === 1) return mains[0];
  const designs = hdlEntriesOf(bundle, options);
  if (mains.length > 0 && mains.every((main) => designs.some(({ path }) => path === main)))
    throw new SeveralTops(
      label,
      designs.map(({ top }) => top),
    );
  const cause =
    mains.length === 0
      ? 'it holds no circuit.'
      : `it holds several circuits (${listOf(mains)}). Name one, as in ${label}/${mains[0]}.`;
  throw new CircuitError(inFile(label, cause));
}

/** An HDL design reads nothing outside the folder that was given. */
export async function folderSource(folder: string, options: PathOptions): Promise<Source> {
  const isDesign = (file: string): boolean => isHdl(file) || isProjectOrPinFile(file);
  const confined = { ...options, root: folder };
  const bundle = new Map<string, Uint8Array>();
  for (const file of (await listFiles(folder)).filter((each) => isDesign(each) || isCircuitFile(each))) {
    if (await mayRead(join(folder, file), isDesign(file) ? confined : options))
      bundle.set(file, await needBytes(join(folder, file)));
  }
  const main = onlyMainFile(bundle, folder, options);
  return isDesign(main)
    ? diskSource(join(folder, main), confined, folder)
    : diskSource(join(folder, main), options);
}

/** The file `inner` of a zip, or else its only circuit. */
export async function zipSource(
  zip: string,
  inner: string | undefined,
  options: ReadOptions,
): Promise<Source> {
  const bundle = unzip(await needBytes(zip), zip, isUsedByProjects);
  if (inner === undefined) return sourceIn(bundle, onlyMainFile(bundle, zip, options), zip);
  return (isProjectOrPinFile(inner) ? sourceIn : fileIn)(bundle, normalPath(inner), zip);
}
