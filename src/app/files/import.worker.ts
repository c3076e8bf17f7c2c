import { expose } from 'comlink';
import type { Reading } from '../../document/read.ts';
import { type Bundle, sourceIn, unzip } from '../../formats/source/bundle.ts';
import { extensionOf } from '../../formats/source/paths.ts';
import { SeveralTops } from '../../formats/hdl/reading/errors.ts';
import { isUsedByProjects } from '../../formats/hdl/reading/folders.ts';
import { hdlEntriesOf, mainFilesOf } from '../../formats/main-files.ts';
import { readSource } from '../../formats/read.ts';
import type { ReadOptions } from '../../formats/source/reader.ts';
import { CircuitError, MissingFileError } from '../../base/problems.ts';

const ONLY_CHOSEN_FILES =
  'A page sees only the files that you choose: choose them together, or use File › Open a folder.';

let files: Bundle = new Map();

/** Something among the files that the user may mean to open. */
export interface Choice {
  readonly path: string;
  /** Set for an HDL design. */
  readonly top?: string;
}

const calls = {
  /** Takes the files to read from, and unpacks any zip. */
  take(bundle: Bundle): Choice[] {
    const opened = ([path, bytes]: [string, Uint8Array]): [string, Uint8Array][] =>
      extensionOf(path) === '.zip'
        ? Array.from(unzip(bytes, path, isUsedByProjects), ([inner, content]) => [
            `${path}/${inner}`,
            content,
          ])
        : [[path, bytes]];
    files = new Map([...bundle].flatMap(opened));
    if (files.size === 1) return Array.from(files.keys(), (path) => ({ path }));
    const designs = hdlEntriesOf(files);
    return mainFilesOf(files).flatMap((path): Choice[] => {
      const own = designs.filter((design) => design.path === path);
      return own.length > 0 ? own : [{ path }];
    });
  },

  /** Gives choices in place of a reading if the design has several tops. */
  async read(path: string, options: ReadOptions): Promise<Reading | Choice[]> {
    try {
      return await readSource({
        ...sourceIn(files, path),
        options,
        progress: (message) => postMessage(message),
      });
    } catch (error) {
      if (error instanceof SeveralTops) return error.tops.map((top) => ({ path, top }));
      throw error instanceof MissingFileError
        ? new CircuitError(`${error.message}\n\n${ONLY_CHOSEN_FILES}`)
        : error;
    }
  },
};

export type ImportCalls = typeof calls;
expose(calls);
