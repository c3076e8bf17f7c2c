import { decodeText } from '../base/text.ts';
import { isCircuitFile, kindOf } from './file-kinds.ts';
import { isProjectOrPinFile } from './hdl/reading/folders.ts';
import { isHdl, isVhdl } from './hdl/reading/languages.ts';
import { entriesOf, type Entry } from './hdl/reading/tops.ts';
import { type Bundle, shallowestFirst } from './source/bundle.ts';
import { baseName, isHidden } from './source/paths.ts';
import type { ReadOptions } from './source/reader.ts';

/** The files of a bundle that may open its HDL designs, each with the `top` that chooses it. */
export function hdlEntriesOf(bundle: Bundle, options: ReadOptions = {}): Entry[] {
  const paths = shallowestFirst(
    [...bundle.keys()].filter((path) => (isHdl(path) || isProjectOrPinFile(path)) && !isHidden(path)),
  );
  return entriesOf(
    new Map(paths.map((path) => [path, decodeText(bundle.get(path) as Uint8Array, path)])),
    options,
  );
}

/** The circuit files of a bundle that no other one names: those that the user may mean to open. An FPGA project is one. */
export function mainFilesOf(bundle: Bundle, options: ReadOptions = {}): string[] {
  const paths = shallowestFirst([...bundle.keys()].filter((path) => isCircuitFile(path) && !isHidden(path)));
  const designs = [...new Set(hdlEntriesOf(bundle, options).map(({ path }) => path))];
  if (designs.length > 0 && options.top !== undefined) return designs;
  const others = paths.filter((path) => !isHdl(path));
  const referred = new Set<string>();
  for (const path of others.filter((each) => kindOf(each) !== 'native')) {
    const text = decodeText(bundle.get(path) as Uint8Array, path);
    for (const [, name] of text.matchAll(/(?:<elementName>|"file#)([^<"]+)/g)) {
      if (baseName(name) !== baseName(path)) referred.add(baseName(name).normalize().toLowerCase());
    }
  }
  // VHDL beside a drawing is mostly an export of it.
  const own = designs.filter((path) => others.length === 0 || !isVhdl(path));
  const roots = [...own, ...others].filter((path) => !referred.has(baseName(path).toLowerCase()));
  return roots.length > 0 ? shallowestFirst(roots) : paths;
}
