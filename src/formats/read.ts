import { CircuitError, inFile, type Problem, problemAt } from '../base/problems.ts';
import type { Part, Sheet } from '../document/circuit.ts';
import { isStale } from '../document/code.ts';
import { markRead } from '../document/provenance.ts';
import { readDocument, type Reading } from '../document/read.ts';
import { type FileKind, kindOf } from './file-kinds.ts';
import { type Reader, readMainFile, type Source } from './source/reader.ts';

const readNative: Reader = async (source) => {
  const { circuit, problems } = readDocument(await readMainFile(source), source.describe(source.name));
  if (source.options?.keepSources || !isStale(circuit)) return { circuit, problems };
  const cause =
    'its code has changed since it was last built, so it runs as it was then. The page builds it again.';
  return {
    circuit,
    problems: [...problems, problemAt({ sheet: circuit.sheets[0].name }, 'stale', 'warning', cause)],
  };
};

const readHdl: Reader = async (source) =>
  source.options?.board !== undefined || source.options?.keepSources
    ? (await import('./hdl/code/open.ts')).openProject(source)
    : (await import('./hdl/reading/read.ts')).readPlainHdl(source);

const refuseOldProteus: Reader = async (source) => {
  const cause =
    'this is a design from Proteus 7, which Pharos cannot read. Open it in Proteus 8 or later, and save it as a .pdsprj project.';
  throw new CircuitError(inFile(source.describe(source.name), cause));
};

/** Importers load when they are first needed. */
const READERS: Readonly<Record<FileKind, Reader>> = {
  native: readNative,
  digital: async (source) => (await import('./digital/read.ts')).readDigital(source),
  logisim: async (source) => (await import('./logisim/read.ts')).readLogisim(source, readHdl),
  proteus: async (source) => (await import('./proteus/read.ts')).readProteus(source),
  'old-proteus': refuseOldProteus,
  hdl: readHdl,
};

/** Bytes that are not UTF-8 are all read as U+FFFD, so two names that differed in the file may now be one. */
function damagedNameWarning({ name: sheet, parts }: Sheet): Problem[] {
  const isDamaged = (name: string): boolean => name.includes('\uFFFD');
  const namesOf = ({ id, pins = {} }: Part): string[] => [id, ...Object.values(pins)];
  const part = parts.find(({ id, pins = {} }) => isDamaged(id) || Object.values(pins).some(isDamaged));
  const name = (part ? namesOf(part) : [sheet]).find(isDamaged);
  if (name === undefined) return [];
  const cause = `the name "${name}" has a character that could not be read. Names that differ only in such characters count as one name. Save the file as UTF-8.`;
  return [problemAt({ sheet, part: part?.id }, 'import', 'warning', cause)];
}

/** Reads any format that Pharos knows. */
export async function readSource(source: Source): Promise<Reading> {
  const reader = READERS[kindOf(source.name)];
  const { board, top, parameters = {} } = source.options ?? {};
  if (reader !== readHdl && (top !== undefined || Object.keys(parameters).length > 0))
    throw new CircuitError(
      inFile(source.describe(source.name), 'only Verilog and VHDL have a top module and parameters to set.'),
    );
  const read = await reader(source);
  const reading =
    board === undefined || reader === readHdl
      ? read
      : (await import('./hdl/boards/open.ts')).openOnBoard(read, board);
  markRead(reading.circuit, source.describe(source.name));
  return {
    ...reading,
    problems: [...reading.problems, ...reading.circuit.sheets.flatMap(damagedNameWarning)],
  };
}
