import { decodeText } from '../base/text.ts';
import { isProjectOrPinFile, PIN_EXTENSIONS, PROJECT_EXTENSIONS } from './hdl/reading/folders.ts';
import { extensionOf } from './source/paths.ts';

// What a file's name says about it. This needs no reader, so that a command can sort files without loading one.

export type FileKind = 'native' | 'digital' | 'logisim' | 'proteus' | 'old-proteus' | 'hdl';

const HDL_EXTENSIONS = ['.v', '.sv', ...PROJECT_EXTENSIONS, ...PIN_EXTENSIONS, '.vhd', '.vhdl'];

const KINDS: ReadonlyMap<string, FileKind> = new Map<string, FileKind>([
  ['.json', 'native'],
  ['.dig', 'digital'],
  ['.circ', 'logisim'],
  ['.pdsprj', 'proteus'],
  ['.dsn', 'old-proteus'],
  ...HDL_EXTENSIONS.map((extension) => [extension, 'hdl'] as const),
]);

export const CIRCUIT_EXTENSIONS: readonly string[] = [...KINDS.keys()];

/** A file with an unknown extension is tried as a native one. */
export function kindOf(path: string): FileKind {
  return KINDS.get(extensionOf(path)) ?? 'native';
}

/** Proteus keeps earlier saves of a project in a folder beside it. */
function isProteusBackup(path: string): boolean {
  return /(^|\/)Project Backups\/[^/]+\.pdsprj$/i.test(path);
}

/** Whether a file in a folder is taken for a circuit; other JSON is not. A second download is `a.pharos (1).json`. */
export function isCircuitFile(path: string): boolean {
  const kind = KINDS.get(extensionOf(path));
  if (kind === 'native') return /\.pharos\b[^/.]*\.json$/i.test(path);
  if (kind === 'old-proteus' || isProteusBackup(path)) return false;
  return kind !== undefined && !isProjectOrPinFile(path);
}

/** Whether a file with a name such as `adder.json` or `adder.txt` could be a native circuit. */
export function mayBeRenamed(path: string): boolean {
  return !isCircuitFile(path) && ['.json', '.txt', '.pharos', ''].includes(extensionOf(path));
}

export function looksNative(bytes: Uint8Array): boolean {
  return /^\s*\{[^]*"(pharos|sheets)"\s*:/.test(decodeText(bytes.subarray(0, 4096)));
}
