import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { ReadOptions, Source } from '../formats/source/reader.ts';
import { listFiles, readBytes } from './files.ts';

export interface PathOptions extends ReadOptions {
  /** Nothing outside this folder is read, not even through a link. */
  readonly root?: string;
  /** Is told each file that is read besides the main one. */
  onRead?(path: string, bytes: Uint8Array): void;
}

function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** A file outside the root counts as missing, whether or not it is there. */
export async function mayRead(path: string, { root }: PathOptions): Promise<boolean> {
  if (root === undefined) return true;
  const real = await realpath(path).catch(() => undefined);
  return real !== undefined && isInside(resolve(path), resolve(root)) && isInside(real, await realpath(root));
}

/** The files of a folder, for reading the one at `main`. */
function diskFolder(folder: string, main: string, options: PathOptions): Omit<Source, 'name'> {
  const describe = (other: string): string =>
    join(folder, other) === join(main) ? main : join(folder, other);
  let listing: Promise<string[]> | undefined;
  return {
    describe,
    async read(other) {
      const bytes = (await mayRead(describe(other), options)) ? await readBytes(describe(other)) : undefined;
      if (bytes && resolve(describe(other)) !== resolve(main)) options.onRead?.(other, bytes);
      return bytes;
    },
    list: () => (listing ??= listFiles(folder)),
  };
}

/** `project` is a folder above the file, all of which belongs to the design. */
export function diskSource(path: string, options: PathOptions, project?: string): Source {
  const source = { name: basename(path), ...diskFolder(dirname(path), path, options) };
  if (project === undefined) return source;
  return {
    ...source,
    within: { files: diskFolder(project, path, options), path: relative(project, path).replaceAll(sep, '/') },
  };
}
