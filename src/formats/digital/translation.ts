import type { Point, Rotation } from '../../base/geometry.ts';
import { storedWord } from '../../parts/settings.ts';
import type { Element } from './file.ts';
import type { Words } from './words.ts';

/** One of the Pharos parts that an element becomes. */
export interface Piece {
  readonly type: string;
  readonly settings?: Readonly<Record<string, unknown>>;
  /** From the part's pins to the element's. Any other name is a net between the element's pieces. */
  readonly pins: Readonly<Record<string, string>>;
  readonly invert?: readonly string[];
  /** What turns the part's symbol to face as the element does before it is rotated. */
  readonly rotation?: Rotation;
  readonly mirror?: boolean;
  /** Where its middle goes, from the element's position; without this, its pins go where the element's are. */
  readonly centre?: Point;
  /** The pin whose net decides its `width`. */
  readonly sizedBy?: string;
}

export interface Translation {
  /** By Digital's names, from the element's position, before it is mirrored and rotated. */
  readonly pins: ReadonlyMap<string, Point>;
  /** The first takes the element's label as its id. */
  readonly pieces: readonly Piece[];
  /** How it differs from the element, as words that follow its name. */
  readonly caveat?: string;
}

export interface Context {
  readonly isTop: boolean;
  /** The file describes a chip. */
  readonly isPackage: boolean;
  /** The label with each `*` replaced by the path of the subcircuit. */
  labelOf(element: Element): string;
  /** What a memory holds at power-on. */
  wordsOf(element: Element): Words;
}

export type Translator = (element: Element, context: Context) => Translation;

/** By the name of the element. */
export type Translators = Readonly<Record<string, Translator>>;

/** The element's one pin, where it has only one. */
export const SOLE_PIN: ReadonlyMap<string, Point> = new Map([['pin', [0, 0]]]);

/** The net of the sheet's one clock, which a monoflop counts. */
export const SHEET_CLOCK = 'the clock';

/** In a plain list, TypeScript would give each piece the others' pins as undefined. */
export function several(...pieces: Piece[]): Piece[] {
  return pieces;
}

export function pinsAt(places: Readonly<Record<string, Point>>): Map<string, Point> {
  return new Map(Object.entries(places));
}

/** Digital's rule for a box: a lone output stands level with the middle of the inputs, which keep that row free. */
export function boxPins(
  inputs: readonly string[],
  outputs: readonly string[],
  width = 3,
  inverted: readonly string[] = [],
): Map<string, Point> {
  const centred = outputs.length === 1;
  const middle = Math.floor(inputs.length / 2);
  const skipsMiddle = centred && inputs.length % 2 === 0;
  return new Map([
    ...inputs.map((name, row): [string, Point] => [
      name,
      [inverted.includes(name) ? -1 : 0, skipsMiddle && row >= middle ? row + 1 : row],
    ]),
    ...outputs.map((name, row): [string, Point] => [name, [width, centred ? middle : row]]),
  ]);
}

export function invertedInputs({ attributes }: Element): string[] {
  return attributes.list('inverterConfig');
}

/** A box that becomes one part. Each list pairs the element's pins with the part's: `D:d C:clk`. */
export function boxed(
  element: Element,
  piece: Omit<Piece, 'pins'>,
  inputs: string,
  outputs: string,
  width = 3,
): Translation {
  const [left, right] = [inputs, outputs].map((list) =>
    (list.match(/\S+/g) ?? []).map((pair) => pair.split(':')),
  );
  const names = (pairs: string[][]): string[] => pairs.map(([name]) => name);
  const pins = Object.fromEntries(
    [...left, ...right].filter(([, pin]) => pin).map(([name, pin]) => [pin, name]),
  );
  return {
    pins: boxPins(names(left), names(right), width, invertedInputs(element)),
    pieces: [{ ...piece, pins }],
  };
}

export function bitsOfElement({ attributes }: Element): number {
  return attributes.integer('Bits', 1, 1, 64);
}

/** A number among the attributes, cut to the element's width, as a `word` setting holds it. */
export function wordOf(element: Element, key: string, initial = 0n): number | string {
  return storedWord(BigInt.asUintN(bitsOfElement(element), element.attributes.long(key, initial)));
}

/** A block that shows where an element stood, and stops the circuit from running. */
export function unsupportedPiece(
  name: string,
  pins: Iterable<readonly [name: string, direction: string]>,
): Piece {
  const listed = [...pins];
  return {
    type: 'unsupported',
    settings: { name, ports: listed.map(([pin, direction]) => `${direction} 1 ${pin}`) },
    pins: Object.fromEntries(listed.map(([pin]) => [pin, pin])),
  };
}
