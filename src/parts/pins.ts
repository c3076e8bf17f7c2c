import type { Level } from '../base/bits.ts';
import type { Side } from '../base/geometry.ts';
import { remembered, times } from '../base/lists.ts';

export interface Pin {
  /** `both` is for two-way pins and for plain wire. */
  readonly direction: 'in' | 'out' | 'both';
  readonly width: number;
  /** What it reads when unconnected. An input without this floats, which is a problem. */
  readonly open?: Level;
  /** An unconnected input is no problem while none of these pins is connected, as on a chip's spare gate. */
  readonly feeds?: readonly string[];
  /** The rest are hints for the symbol. The label is the pin's name unless given. */
  readonly label?: string;
  readonly side?: Side;
  readonly clock?: boolean;
  /** Drawn with a bubble; `lower` does the inverting. */
  readonly activeLow?: boolean;
}

export type Pins = ReadonlyMap<string, Pin>;

type Hints = Omit<Pin, 'direction' | 'width'>;

export function input(width = 1, hints?: Hints): Pin {
  return { direction: 'in', width, ...hints };
}

/** An input that reads `open` in every bit when it is unconnected. */
export function optional(open: 0 | 1, width = 1, hints?: Hints): Pin {
  return input(width, { open, ...hints });
}

export function clockInput(hints?: Hints): Pin {
  return input(1, { clock: true, label: '', ...hints });
}

export function output(width = 1, hints?: Hints): Pin {
  return { direction: 'out', width, ...hints };
}

export function twoWay(width = 1): Pin {
  return { direction: 'both', width };
}

/** `{ in0: …, in1: … }`, of pins or of what drives them. */
export function numbered<T>(prefix: string, count: number, make: (index: number) => T): Record<string, T> {
  return Object.fromEntries(times(count, (index) => [prefix + index, make(index)]));
}

const numberedNames = new Map<string, string[]>();

/** The values that `numbered` named, in order. */
export function eachNumbered<T>(record: Readonly<Record<string, T>>, prefix: string, count: number): T[] {
  // A key that is joined anew is slow to look up.
  const names = remembered(numberedNames, prefix, () => []);
  return times(count, (index) => record[(names[index] ??= prefix + index)]);
}
