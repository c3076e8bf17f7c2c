import type { Bits } from '../base/bits.ts';
import type { Runs } from '../base/runs.ts';
import type { Time } from '../base/time.ts';

export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8ClampedArray;
  /** The whole pictures so far. */
  readonly count: number;
}

/** A device's access to its own part in a running circuit. Cells go by the names that `lower` gave. */
export interface DeviceHost {
  readonly time: Time;
  /** What the part sees on one of its pins. */
  read(pin: string): Bits;
  /** The value of one of the part's input cells, registers or latches. */
  stored(cell: string): Bits;
  /** Sets one of the part's input cells. */
  write(cell: string, bits: Bits): void;
  /** Calls back after each instant in which one of these pins changed. */
  watch(pins: readonly string[], changed: () => void): void;
  /** Calls back with what a sample cell took. The array is reused. */
  onSamples(cell: string, take: (runs: Runs) => void): void;
  /** Has `Device.wake` called at a later time, in place of any call that is still due. */
  wakeAt(time: Time): void;
}

/** What the user sees of a running part, or does to it. It has only the methods that apply. */
export interface Device {
  /** All that `face` needs, as short text; the page repaints a part when its look changes. */
  look?(): string;
  lit?(): boolean;
  /** The lit segments of each digit, such as `['bc', 'abdeg']`. */
  segments?(): string[];
  /** The pitch that it sounds, in hertz; 0 while it is silent. */
  tone?(): number;
  /** Its pixels are good until the next call. */
  frame?(): Frame;
  key?(code: string, down: boolean): void;
  wake?(): void;
  /** A snapshot of its state as plain data, for Rewind and for edits while running. */
  save?(): unknown;
  restore?(saved: unknown): void;
}
