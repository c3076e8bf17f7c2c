import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CircuitError, inFile } from '../base/problems.ts';
import type { Circuit } from '../document/circuit.ts';
import type { Reading } from '../document/read.ts';
import { isProjectOrPinFile } from '../formats/hdl/reading/folders.ts';
import { readSource } from '../formats/read.ts';
import { extensionOf } from '../formats/source/paths.ts';
import type { ReadOptions, Source } from '../formats/source/reader.ts';
import { diskSource, mayRead, type PathOptions } from './disk-source.ts';
import { isFolder } from './files.ts';

/** Where a pin file is kept apart from its sources: in Vivado's tree, or in a folder named for it. */
const PIN_FOLDER = /[\\/]([^\\/]+\.srcs[\\/].*|constr\w*|xdc|ucf|pins|synth\w*)$/i;

/** For a pin file that is kept apart: the folder that holds its whole project. */
function projectAbove(path: string): string | undefined {
  const [below] = (/\.(xdc|ucf)$/i.test(path) && PIN_FOLDER.exec(resolve(dirname(path)))) || [];
  const folders = below?.split(/[\\/]/).slice(1);
  return folders && join(dirname(path), ...folders.map(() => '..'));
}

async function sourceOf(path: string, options: PathOptions): Promise<Source> {
  if (!(await mayRead(path, options)))
    throw new CircuitError(
      inFile(path, 'this is a link that leads outside its folder, so it is not followed.'),
    );
  if (await isFolder(path)) return (await import('./bundle-source.ts')).folderSource(path, options);
  const [, outer, inner] = /^(.*\.zip)[\\/](.+)$/is.exec(path) ?? [];
  const zip = outer && !(await isFolder(outer)) ? outer : extensionOf(path) === '.zip' ? path : undefined;
  if (zip === undefined) return diskSource(path, options, projectAbove(path));
  return (await import('./bundle-source.ts')).zipSource(zip, zip === path ? undefined : inner, options);
}

/** Reads a circuit file, a folder or zip that holds one circuit or project, or `archive.zip/file`. */
export async function readPath(path: string, options: PathOptions = {}): Promise<Reading> {
  const board = options.board ?? (isProjectOrPinFile(path) ? 'auto' : undefined);
  return readSource({ ...(await sourceOf(path, options)), options: { ...options, board } });
}

export interface CircuitOptions extends Pick<ReadOptions, 'board' | 'top'> {
  readonly parameters?: Readonly<Record<string, number | bigint | string>>;
}

/** Reads a file in any format that Pharos knows, with the files that it refers to. Rejects with a `CircuitError`. */
export async function readCircuit(path: string | URL, options?: CircuitOptions): Promise<Circuit> {
  const { board, top, parameters: given = {} } = options ?? {};
  const parameters = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
  return (await readPath(path instanceof URL ? fileURLToPath(path) : path, { board, top, parameters }))
    .circuit;
}
