import { LIMITS } from '../base/limits.ts';
import { CircuitError, messageOf } from '../base/problems.ts';
import { decodeText } from '../base/text.ts';
import { listOf } from '../base/words.ts';
import { readFragment } from '../formats/link/link.ts';
import { isCircuitFile, looksNative, mayBeRenamed } from '../formats/file-kinds.ts';
import { mainFilesOf } from '../formats/main-files.ts';
import { readSource } from '../formats/read.ts';
import { type Bundle, shallowestFirst, sourceIn, unzip } from '../formats/source/bundle.ts';
import { baseName, extensionOf } from '../formats/source/paths.ts';
import type { Source } from '../formats/source/reader.ts';
import { isNeverRead } from './entries.ts';
import { addsModule, gatesWrittenIn, opensAsHdl } from './hdl.ts';
import { moduleOf, type Work } from './rules.ts';
import type { Scheme } from './scheme.ts';

const DEEPEST_ZIP = 4;
const MOST_CIRCUITS = 40;
const OTHER_ARCHIVE = /\.(rar|7z|tar|t?gz|bz2|xz|zipx)$/i;
/** What Moodle, Canvas and desktops keep a pasted address in. */
const MAY_HOLD_LINK = /\.(txt|md|html?|url|webloc|desktop|rtf)$|(^|\/)[^./]*$/i;
const SHARE_LINK = /#circuit=[\w-]+/g;

/** One student's files, in memory. Nothing outside them can be read, but for the assignment's own files. */
export class HandIn {
  /** What could not be read, in whole sentences. */
  readonly faults: string[] = [];
  /** The assignment's files that were used. */
  readonly borrowed = new Set<string>();
  private readonly files = new Map<string, Uint8Array>();
  private readonly names: string[] = [];
  private readonly tried = new Set<string>();
  /** The HDL modules that have become sheets. */
  private readonly built = new Set<string>();
  private unpacked = 0;

  constructor(
    files: Bundle,
    private readonly scheme: Scheme,
  ) {
    this.add(files, '', 0);
  }

  /** The circuits that no other file of the hand-in places, and those in share links. */
  async readMain(): Promise<Work[]> {
    const renamed = [...this.files].filter(([path, bytes]) => mayBeRenamed(path) && looksNative(bytes));
    return [
      ...(await this.read([
        ...mainFilesOf(this.files, this.scheme.readOptions),
        ...renamed.map(([path]) => path),
      ])),
      ...this.readLinks(),
    ];
  }

  /** The other circuit files, for when a main file cannot be read or lacks the ports. */
  readOthers(): Promise<Work[]> {
    // Synthesis is slow, so a project is not built again for each of its files.
    const isNew = (path: string): boolean => !opensAsHdl(path) || addsModule(this.files, path, this.built);
    return this.read(shallowestFirst([...this.files.keys()].filter(isCircuitFile)), isNew);
  }

  /** Why there is nothing to mark. */
  describeEmptiness(): string[] {
    if (this.faults.length > 0) return this.faults;
    if (this.names.length === 0) return ['It is empty.'];
    const hasAddress = this.texts().some(([, text]) =>
      /https?:\/\/(?!www\.(w3\.org|apple\.com\/DTDs))/.test(text),
    );
    const hint = hasAddress
      ? ' A web address in it was not followed: only a Pharos share link holds its circuit.'
      : '';
    return [`It holds no circuit that Pharos opens, only ${listOf(this.names)}.${hint}`];
  }

  private add(files: Bundle, folder: string, depth: number): void {
    for (const [name, bytes] of files) {
      const path = folder + name;
      if (extensionOf(path) === '.zip') this.attempt(path, () => this.addZip(path, bytes, depth));
      else if (OTHER_ARCHIVE.test(path))
        this.faults.push(`${path}: Pharos opens only .zip archives. Unpack this one, and grade again.`);
      else {
        this.names.push(path);
        if (!isNeverRead(path)) this.files.set(path, bytes);
      }
    }
  }

  private addZip(path: string, bytes: Uint8Array, depth: number): void {
    if (depth >= DEEPEST_ZIP) throw new CircuitError(`zips lie more than ${DEEPEST_ZIP} deep in each other.`);
    const skipped = new Map<string, Uint8Array>();
    const inner = unzip(bytes, path, (name) => {
      if (isNeverRead(name)) skipped.set(name, new Uint8Array());
      return !skipped.has(name);
    });
    for (const { length } of inner.values()) this.unpacked += length;
    if (this.unpacked > LIMITS.fileBytes || this.files.size + inner.size > LIMITS.bundleFiles)
      throw new CircuitError('the zips together hold more than the limit.');
    // A name that climbs out of its zip stays inside it.
    const safe = [...inner, ...skipped].map(
      ([name, content]) => [name.replace(/^(\.\.\/)+/, ''), content] as const,
    );
    this.add(new Map(safe), `${path}/`, depth + 1);
  }

  private attempt<Result>(path: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      return this.report(path, error);
    }
  }

  private report(path: string, error: unknown): undefined {
    const message = error instanceof CircuitError ? error.message : `Pharos failed: ${messageOf(error)}`;
    // A project's fault may lie in another of its files.
    const namesFile = message.includes(baseName(path)) || this.names.some((name) => message.startsWith(name));
    this.addFault(namesFile ? message : `${path}: ${message}`);
  }

  private addFault(fault: string): void {
    if (!this.faults.includes(fault)) this.faults.push(fault);
  }

  private texts(): [path: string, text: string][] {
    return [...this.files].flatMap(([path, bytes]) =>
      MAY_HOLD_LINK.test(path) ? [[path, decodeText(bytes)]] : [],
    );
  }

  private readLinks(): Work[] {
    const links = this.texts().flatMap(([path, text]) =>
      [...new Set(text.match(SHARE_LINK))].map((link, index) => ({
        link,
        path: `link ${index + 1} in ${path}`,
      })),
    );
    if (links.length > MOST_CIRCUITS) this.addFault(`Only the first ${MOST_CIRCUITS} share links were read.`);
    return links
      .slice(0, MOST_CIRCUITS)
      .flatMap(({ link, path }) => this.attempt(path, () => ({ ...readFragment(link), path })) ?? []);
  }

  /** A file that the hand-in lacks is looked for among the assignment's, by its name alone. */
  private sourceOf(main: string): Source {
    const own = sourceIn(this.files, main);
    const key = (path: string): string => baseName(path).toLowerCase();
    const owned = new Set([...this.files.keys()].map(key));
    const given = [...this.scheme.files].filter(([path]) => !owned.has(key(path)));
    const borrow = (wanted: string): Uint8Array | undefined => {
      const [path, bytes] = given.find(([each]) => key(each) === key(wanted)) ?? [];
      if (path) this.borrowed.add(baseName(path));
      return bytes;
    };
    const withBorrowing = ({
      read,
      list,
      describe,
    }: Omit<Source, 'name'>): Pick<Source, 'read' | 'list' | 'describe'> => ({
      describe,
      read: async (path) => (await read(path)) ?? borrow(path),
      list: async () => [...(await list()), ...given.map(([path]) => baseName(path))],
    });
    const within = own.within && { ...own.within, files: withBorrowing(own.within.files) };
    return {
      ...own,
      ...withBorrowing(own),
      within,
      options: opensAsHdl(main) ? this.scheme.readOptions : undefined,
    };
  }

  private async readFile(path: string): Promise<Work> {
    if (this.files.get(path)?.length === 0) throw new CircuitError('the file is empty.');
    const reading = await readSource(this.sourceOf(path));
    if (!opensAsHdl(path)) return { ...reading, path };
    for (const sheet of reading.circuit.sheets) this.built.add(moduleOf(sheet).toLowerCase());
    return { ...reading, path, gatesWritten: gatesWrittenIn(this.files, reading.circuit, this.scheme.parts) };
  }

  private async read(paths: readonly string[], isWanted = (_: string) => true): Promise<Work[]> {
    const works: Work[] = [];
    for (const path of paths) {
      if (this.tried.has(path) || !isWanted(path)) continue;
      if (this.tried.size === MOST_CIRCUITS) {
        this.addFault(`Only the first ${MOST_CIRCUITS} circuit files were read.`);
        break;
      }
      this.tried.add(path);
      try {
        works.push(await this.readFile(path));
      } catch (error) {
        this.report(path, error);
      }
    }
    return works;
  }
}
