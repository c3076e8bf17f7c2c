import { addTo } from '../../../base/lists.ts';
import { listOf } from '../../../base/words.ts';
import { isAutomaticName } from '../../../document/names.ts';
import type { Part } from '../../../document/circuit.ts';
import { DEFINITIONS } from '../../../parts/catalog.ts';
import { legalName } from '../../import/names.ts';
import { Multiplexers } from './choices.ts';
import { type BuiltPart, chunksOf, WordBuilder } from './builder.ts';
import { addMemory } from './memories.ts';
import {
  type Bit,
  constantWord,
  Unsupported,
  type Word,
  wordOf,
  type YosysCell,
  type YosysModule,
} from './netlist.ts';
import { UniqueNames, NetGrouper } from './nets.ts';
import { addOperator } from './operators.ts';
import { PULLS } from './prepare.ts';
import { isMarked, MarkedRegisters } from './registers.ts';
import { addStorage } from './storage.ts';
import { UNKNOWN } from './vendor/blocks.ts';
import { addPll, isPll } from './vendor/clocks.ts';
import { stateLegends } from './vhdl/legends.ts';

/** Assertions and annotations, which drive nothing. */
const IGNORED = /^\$(print|check|assert|assume|cover|live|fair|scopeinfo|specify\d|specrule)$/;
const STORES = new Set(['register', 'dff', 'dLatch']);

/** A name from the source as an id or a net: brackets would read as a slice. */
export function plainName(name: string): string {
  return legalName(
    name
      .replace(/^\\/, '')
      .replace(/\[(-?\d+)\]/g, '_$1')
      .replace(/[[\]/]/g, '_'),
    'unnamed',
  );
}

/** A port, or one bus of a port that is wider than a bus. */
interface SheetPort {
  readonly id: string;
  readonly name: string;
  readonly range: [start: number, end: number];
}

function portsOf({ ports }: YosysModule, ids = new UniqueNames()): SheetPort[] {
  return Object.entries(ports).flatMap(([name, { bits }]) =>
    chunksOf(bits.length).map((range, index, all) => ({
      id: ids.like(plainName(all.length > 1 ? `${name}_${index}` : name)),
      name,
      range,
    })),
  );
}

export interface ImportedModule {
  readonly sheet: string;
  readonly module: YosysModule;
  /** The names that the source declares as `reg`. */
  readonly registers: ReadonlySet<string>;
}

export interface SheetContext {
  readonly imports: ReadonlyMap<string, ImportedModule>;
  readonly onBoard: boolean;
  /** The frequency at each PLL's input, where it is known. */
  readonly pllInputs: ReadonlyMap<YosysCell, number | undefined>;
}

/** A warning; one about a bit counts only if something reads that bit. */
interface SheetNote {
  readonly src?: string;
  readonly reason: string;
  readonly bit?: Bit;
}

export interface ImportedSheet {
  readonly parts: Part[];
  /** Where Yosys says that each part is written, by its id. */
  readonly sourcesOfParts: ReadonlyMap<string, string>;
  readonly notes: readonly SheetNote[];
}

function addPlacement(
  name: string,
  cell: YosysCell,
  { sheet, module }: ImportedModule,
  build: WordBuilder,
  onBoard: boolean,
): SheetNote[] {
  const [inputs, outputs]: Record<string, Word>[] = [{}, {}];
  const open = new Set<string>();
  for (const { id, name: port, range } of portsOf(module)) {
    const word = cell.connections[port]?.slice(...range) ?? [];
    const isInput = module.ports[port].direction === 'input';
    if (word.length > 0) (isInput ? inputs : outputs)[id] = word;
    else if (isInput && onBoard) {
      inputs[id] = constantWord(0, range[1] - range[0]);
      open.add(`"${port}"`);
    }
  }
  build.add({ id: name, type: 'subcircuit', settings: { sheet }, inputs, outputs });
  const reason = `nothing is connected to ${listOf([...open])} of "${name}", so on the board that reads 0.`;
  return open.size > 0 ? [{ src: cell.attributes.src, reason }] : [];
}

function translateCells(
  module: YosysModule,
  { imports, onBoard, pllInputs }: SheetContext,
  notes: SheetNote[],
): WordBuilder {
  const nets = Object.values(module.netnames);
  const build = new WordBuilder(
    nets.flatMap(({ bits }) => bits).reduce<number>((most, bit) => Math.max(most, Number(bit) || 0), 1) + 1,
  );
  const starts = new Set(
    nets.flatMap(({ bits, attributes }) =>
      wordOf(attributes.init).flatMap((level, index) => (level === '1' ? bits[index] : [])),
    ),
  );
  const choices = new Multiplexers(module, build);
  try {
    for (const [name, cell] of Object.entries(module.cells)) {
      const [imported, pull] = [imports.get(cell.type), PULLS.get(cell.type)];
      const { src } = cell.attributes;
      build.src = src;
      if (imported) notes.push(...addPlacement(name, cell, imported, build, onBoard));
      else if (pull)
        build.add({ type: pull, settings: {}, inputs: {}, outputs: { out: cell.connections.out } });
      else if (cell.type === '$mem_v2') addMemory(cell.hide_name ? undefined : name, cell, build);
      else if (isPll(cell)) {
        for (const [bit, reason] of addPll(cell, pllInputs.get(cell), build))
          notes.push({ src, reason, bit });
      } else if (cell.type === UNKNOWN) {
        const block = cell.parameters.BLOCK?.trim();
        notes.push({
          src,
          reason: `Pharos has no model of "${block}", and none of the files says what is in it. Its outputs read 0.`,
        });
      } else if (!(
        isMarked(cell) ||
        addOperator(cell, build) ||
        choices.add(cell) ||
        addStorage(cell, starts, build) ||
        IGNORED.test(cell.type)
      )) {
        throw new Unsupported(`Pharos has no part for this (Yosys calls it ${cell.type}).`);
      }
    }
    new MarkedRegisters(module, starts, build).addAll();
  } catch (error) {
    if (error instanceof Unsupported) error.src = build.src;
    throw error;
  }
  return build;
}

/** Ties to 0 the registers that nothing assigns, the outputs of unknown blocks and, on a board, every wire without a driver. */
function tieUndriven(
  { module, registers }: ImportedModule,
  build: WordBuilder,
  onBoard: boolean,
): SheetNote[] {
  const portBits = (isOutput: boolean): Word[] =>
    Object.values(module.ports).flatMap(({ direction, bits }) =>
      (direction === 'output') === isOutput ? [bits] : [],
    );
  const pinBits = (side: 'inputs' | 'outputs'): Word[] =>
    build.parts.flatMap((part) => Object.values(part[side]));
  const driven = new Set(build.resolved([...portBits(false), ...pinBits('outputs')].flat()));
  const undriven = (word: Word): Word =>
    build.resolved(word).filter((bit) => typeof bit === 'number' && !driven.has(bit));
  const tie = (word: Word): void => word.forEach((bit) => build.join(undriven([bit]), ['0']));
  const nets = Object.entries(module.netnames);
  for (const [name, { bits }] of nets) if (registers.has(name)) tie(bits);
  for (const { type, connections } of Object.values(module.cells))
    if (type === UNKNOWN) tie(connections.pin ?? []);
  if (!onBoard) return [];
  const read = new Set(undriven([...portBits(true), ...pinBits('inputs')].flat()));
  const named = nets.filter(
    ([, { hide_name, bits }]) => !hide_name && undriven(bits).some((bit) => read.has(bit)),
  );
  const names = named.map(
    ([name, { bits }]) => `${undriven(bits).length < bits.length ? 'part of ' : ''}"${name}"`,
  );
  tie([...read]);
  const reason = `nothing drives ${listOf(names)}, so on the board that reads 0.`;
  return named.length > 0 ? [{ src: named[0][1].attributes.src, reason }] : [];
}

/** The parts that reach a port or have a name, on their final bits. */
function liveParts(build: WordBuilder, ports: readonly Word[]): BuiltPart[] {
  const resolved = (pins: BuiltPart['inputs']): BuiltPart['inputs'] =>
    Object.fromEntries(Object.entries(pins).map(([pin, word]) => [pin, build.resolved(word)]));
  const parts = build.parts.map((part) => ({
    ...part,
    inputs: resolved(part.inputs),
    outputs: resolved(part.outputs),
  }));
  const drivers = new Map<Bit, BuiltPart[]>();
  for (const part of parts) for (const bit of Object.values(part.outputs).flat()) addTo(drivers, bit, part);
  const live = new Set<BuiltPart>(parts.filter(({ id }) => id !== undefined));
  const reach = (words: readonly Word[]): void =>
    words.flat().forEach((bit) => drivers.get(bit)?.forEach((part) => live.add(part)));
  reach(ports);
  for (const { inputs, outputs } of live) reach([...Object.values(inputs), ...Object.values(outputs)]);
  return parts.filter((part) => live.has(part));
}

/** One module as the parts of a sheet, with no positions. */
export function sheetOf(imported: ImportedModule, context: SheetContext): ImportedSheet {
  const { module } = imported;
  const notes: SheetNote[] = [];
  const build = translateCells(module, context, notes);
  notes.push(...tieUndriven(imported, build, context.onBoard));
  const ids = new UniqueNames();
  const ports = portsOf(module, ids).map(({ id, name, range }) => {
    const { direction, bits } = module.ports[name];
    return {
      id,
      direction,
      bits: build.resolved(bits.slice(...range)),
      src: module.netnames[name].attributes.src,
    };
  });
  const parts = liveParts(
    build,
    ports.map(({ bits }) => bits),
  );
  const given = new Map(
    parts.filter(({ id }) => id).map((part) => [part, ids.like(plainName(part.id ?? ''))]),
  );

  const nets = new NetGrouper(ids);
  const stored = new Set(parts.filter(({ type }) => STORES.has(type)).map(({ outputs }) => outputs.q.join()));
  const named = Object.entries(module.netnames)
    .filter(([name, { hide_name }]) => !hide_name && !/\$func\$|pharos_/.test(name))
    .map(([name, { bits, attributes }]) => ({
      isInModel: attributes.hdlname !== undefined,
      name: plainName(name),
      bits: build.resolved(bits),
      direction: Object.hasOwn(module.ports, name) ? module.ports[name].direction : undefined,
    }));
  const rank = ({ bits, direction, isInModel }: (typeof named)[number]): number => {
    if (isInModel) return 4;
    if (direction) return direction === 'output' ? 3 : 0;
    return stored.has(bits.join()) ? 1 : 2;
  };
  for (const { name, bits } of named.sort((a, b) => rank(a) - rank(b) || b.bits.length - a.bits.length))
    nets.claim(bits, name);
  for (const { id, bits } of ports) nets.claim(bits, id);
  for (const { outputs } of parts) for (const word of Object.values(outputs)) nets.claimRest(word);

  const idOf = (part: BuiltPart): string => {
    const net = STORES.has(part.type) ? nets.nameOf(part.outputs.q) : undefined;
    return (
      given.get(part) ??
      (net && !isAutomaticName(net)
        ? ids.like(`${net}_reg`)
        : ids.numbered(DEFINITIONS.get(part.type)?.prefix ?? 'U'))
    );
  };
  const portParts = ports.map(({ id, direction, bits }): Part => {
    const [type, pin] = direction === 'output' ? ['output', 'in'] : ['input', 'out'];
    return {
      id,
      type,
      width: bits.length,
      ...(direction === 'inout' && { floating: true }),
      pins: { [pin]: nets.refTo(bits) },
    };
  });
  const logic = parts.map((part): Part => {
    const pins = Object.entries({ ...part.inputs, ...part.outputs }).map(([pin, word]) => [
      pin,
      nets.refTo(word),
    ]);
    return {
      id: idOf(part),
      type: part.type,
      ...part.settings,
      ...(part.invert?.length && { invert: part.invert }),
      pins: Object.fromEntries(pins),
    };
  });
  const placed = [...portParts, ...logic];
  const legends = stateLegends(module, (bits) => nets.wholeNet(build.resolved(bits)), ids);
  const driven = new Set(parts.flatMap(({ outputs }) => Object.values(outputs).flat()));
  return {
    parts: [...placed, ...nets.parts, ...legends],
    sourcesOfParts: new Map([...ports, ...parts].map(({ src = '' }, index) => [placed[index].id, src])),
    notes: notes.filter(({ bit }) => bit === undefined || driven.has(bit)),
  };
}
