// The package's types. They are written out, so that nothing internal becomes a promise by accident.

/** A circuit as its `.pharos.json` file holds it. Treat it as read-only: to change one, make a new one. */
export interface Circuit {
  readonly pharos: number;
  readonly timing?: 'ideal' | 'timed';
  /** The first is the main sheet. */
  readonly sheets: readonly {
    readonly name: string;
    readonly parts: readonly {
      readonly id: string;
      readonly type: string;
      /** From a pin to a net or a slice of one: `count`, `count[3]`, `count[7:4]`. */
      readonly pins?: Readonly<Record<string, string>>;
      readonly [setting: string]: unknown;
    }[];
  }[];
}

/** Something wrong with a file, a circuit or a call. Its message names the place and the cause. */
export declare class CircuitError extends Error {}

/** Reads the text of a `.pharos.json` file; throws a `CircuitError`. */
export declare function parseCircuit(text: string): Circuit;

/** The text of a `.pharos.json` file: one part a line, in a stable order and without defaults. */
export declare function formatCircuit(circuit: Circuit): string;

/**
 * A circuit, running. A name is the id of an input or output, else a net of the main sheet; `U1/next` reaches
 * into a subcircuit. An unknown name throws.
 */
export declare class Simulation {
  private constructor();

  /** Powers on and settles. It refuses only what has no meaning, such as widths that disagree. */
  static start(
    circuit: Circuit,
    options?: {
      /** `'auto'` unless given. Asking for `'compiled'` where it cannot serve rejects, with the reason. */
      readonly engine?: 'auto' | 'event' | 'compiled';
      /** Fixes every random source; 1 unless given. */
      readonly seed?: number;
    },
  ): Promise<Simulation>;

  /** Simulated seconds. */
  readonly time: number;
  /** The engine at work. */
  readonly engine: 'event' | 'compiled';
  /** What has gone wrong so far. The codes include `contention`, `oscillation`, `race` and `floating`. */
  readonly problems: { code: string; message: string }[];

  /** Sets an input, switch or button. No time passes: an ideal circuit settles at once, a timed one as it is run. */
  set(id: string, value: number | bigint): void;
  /** A number up to 32 bits, a bigint above. Throws if a bit is X or Z. */
  get(name: string): number | bigint;
  /** The value as text, highest bit first: `'01xz'`. */
  bits(name: string): string;
  /** Advances by a duration such as `'50ms'`; an edge exactly at the end is included. */
  run(duration: string): void;
  /** Advances by `n` periods of the fastest clock; by one unless given. */
  tick(n?: number): void;
  /** Whether an LED is lit. */
  lit(id: string): boolean;
  /** The lit segments in order, such as `'bc'`; for a multiplexed display, what the eye saw in the last 20 ms. */
  segments(id: string, digit?: number): string;
  /** A monitor's last whole picture; black, with a count of 0, before the first. */
  frame(id: string): { width: number; height: number; rgba: Uint8ClampedArray; count: number };
  /** Presses or releases a key on a keyboard part; `code` is as in `KeyboardEvent.code`. */
  key(id: string, code: string, down: boolean): void;
}
