import type { Point } from '../../base/geometry.ts';
import type { Part, Sheet } from '../../document/circuit.ts';
import { DEFINITIONS } from '../../parts/catalog.ts';
import type { Orientation } from './facing.ts';
import type { Component, LogisimFile } from './file.ts';

export type Level = 0 | 1;

/** One of the Pharos parts that a component becomes. */
export interface Piece {
  readonly type: string;
  readonly settings?: Readonly<Record<string, unknown>>;
  /** From the part's pins to the component's. Any other name is a net between the component's pieces. */
  readonly pins: Readonly<Record<string, string>>;
  readonly invert?: readonly string[];
  /** What Logisim takes an input for while it floats, where that is not what the pin reads when left open. */
  readonly rests?: Readonly<Record<string, Level>>;
  readonly orientation?: Orientation;
  /** Where its middle goes, from the component's place; without this, its pins go where the component's are. */
  readonly centre?: Point;
  /** Its nets decide its width. */
  readonly adapts?: boolean;
  /** The sheet that a subcircuit places, if that is made for it, and its outputs that can float. */
  readonly made?: { readonly sheet: Sheet; readonly floating: readonly string[] };
}

/** How a component's pins are wired. A pin that it lacks is neither used nor touched. */
export interface Wiring {
  /** Whether it leads to another pin. */
  uses(pin: string): boolean;
  /** Whether anything lies on it, if only a wire that leads nowhere. */
  touches(pin: string): boolean;
}

export interface Translation {
  /** From the component's place, after it has turned. */
  readonly pins: Readonly<Record<string, Point>>;
  /** The first takes the component's label as its id. */
  pieces(wiring: Wiring): readonly Piece[];
  /** How it differs from the component, as words that follow its name. */
  readonly caveat?: string;
}

/** Logisim's clocks count ticks, whose rate is chosen in a menu. */
export interface Timebase {
  readonly ticksPerSecond: number;
  /** Whether every clock must be counted down from the ticks, for their edges to fall together as in Logisim. */
  readonly isCounted: boolean;
  /** Tells the user of a rate that the file did not give. */
  readonly note?: string;
}

export interface Context {
  readonly file: LogisimFile;
  readonly isMain: boolean;
  readonly timebase: Timebase;
}

export type Translator = (component: Component, context: Context) => Translation;

/** By the name of the component. */
export type Translators = Readonly<Record<string, Translator>>;

/** Logisim's storage never takes in an X or a Z. */
export function storageSettings(type: string): Partial<Part> {
  return DEFINITIONS.get(type)?.settings.ignoreUnknown ? { ignoreUnknown: true } : {};
}

/** Each of the part's pins goes to the component's pin of the same name. */
export function sameNames(
  pins: Readonly<Record<string, unknown>> | readonly string[],
): Record<string, string> {
  return Object.fromEntries(
    (Array.isArray(pins) ? pins : Object.keys(pins)).map((name: string) => [name, name]),
  );
}

/** A component that becomes one part, whose pins have the names given here. */
export function onePart(pins: Translation['pins'], piece: Omit<Piece, 'pins'>): Translation {
  return { pins, pieces: () => [{ ...piece, pins: sameNames(pins) }] };
}

/** A block that shows where a component stood, and stops the circuit from running. */
export function unsupportedPiece(name: string, pins: Translation['pins']): Piece {
  const ports = Object.entries(pins).map(([pin, [x]]) => `${x < 0 ? 'in' : 'both'} 1 ${pin}`);
  return { type: 'unsupported', settings: { name, ports }, pins: sameNames(pins), adapts: true };
}

export function unsupported(name: string, pins: Translation['pins'] = {}): Translation {
  return { pins, pieces: () => [unsupportedPiece(name, pins)] };
}
