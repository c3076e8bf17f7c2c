import type { Bits } from '../../base/bits.ts';
import type { Problem } from '../../base/problems.ts';
import type { Time } from '../../base/time.ts';
import type { EngineKind } from '../../engine/engine.ts';
import type { Frame } from '../../parts/device.ts';

/** A net or a slice of one by name, whatever is on a pin, or without a pin the position of a control. */
export type WatchedSignal = string | readonly [part: string, pin?: string];

/** What the page shows of one instance. */
export interface Watch {
  readonly path: readonly string[];
  readonly probes?: readonly WatchedSignal[];
  /** The ids of parts whose looks, and whose frames, are wanted. */
  readonly faces?: readonly string[];
  readonly screens?: readonly string[];
}

/** What has changed since the last time, by its index in the watch's lists. */
export interface Changes {
  readonly values: readonly (readonly [index: number, bits: Bits])[];
  readonly looks: readonly (readonly [index: number, look: string])[];
  readonly frames: readonly (readonly [index: number, frame: Frame])[];
}

/** What the page asks for, once for each picture that it draws. */
export interface Snapshot {
  readonly running: boolean;
  readonly time: Time;
  /** When it was taken, by the Worker's wall clock in milliseconds. */
  readonly wall: number;
  readonly engine: EngineKind;
  readonly whyNotCompiled: string | undefined;
  readonly whySlow: string | undefined;
  /** Left out while they stay the same. */
  readonly problems?: readonly Problem[];
  readonly changes: ReadonlyMap<number, Changes>;
  /** What the features' `frame` hooks gave, by the feature's name. */
  readonly reports: ReadonlyMap<string, unknown>;
}

/** Something done to a control, on the part at `path`. */
export type Gesture = { readonly path: readonly string[] } & (
  | { readonly kind: 'hold'; readonly bit: number; readonly down: boolean }
  | { readonly kind: 'toggle'; readonly bit: number }
  | { readonly kind: 'number'; readonly value: bigint }
  | { readonly kind: 'key'; readonly code: string; readonly down: boolean }
);

/** The Worker posts this to make the page ask for a snapshot, such as after a breakpoint. */
export const STALE = 'stale';
