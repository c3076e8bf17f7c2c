import type { Bits } from '../../base/bits.ts';
import type { Time } from '../../base/time.ts';
import type { Circuit } from '../../document/circuit.ts';
import type { Breakpoint, BreakpointHit } from '../../simulation/instruments/breakpoints.ts';
import type { Probe } from '../../simulation/instruments/probe.ts';
import type { WaveSegment, TimeWindow } from '../../simulation/instruments/waveform.ts';
import type { SheetTest } from '../../testing/cases.ts';

export interface AnalyserSettings {
  readonly probes: readonly Probe[];
  readonly breakpoints: readonly Breakpoint[];
  readonly atProblems: boolean;
}

/** One probe's share of a picture. */
export interface LanePicture {
  readonly stretches: readonly WaveSegment[];
  readonly atCursor?: Bits;
  readonly dropped: boolean;
  readonly stateNames?: ReadonlyMap<Bits, string>;
}

/** Comes with every picture of the run. */
export interface Report {
  /** What Rewind can reach. */
  readonly earliest: Time;
  readonly latest: Time;
  readonly period?: Time;
  readonly hit?: BreakpointHit;
  /** Set while a lane or a breakpoint takes much of the run's time. */
  readonly whySlow?: string;
}

/** `ofTest` asks about the test that `traceTest` last ran, in place of the run. */
export interface AnalyserApi {
  configure(settings: AnalyserSettings): void;
  picture(
    probes: readonly Probe[],
    window: TimeWindow,
    cursor: Time,
    ofTest: boolean,
  ): (LanePicture | undefined)[];
  edgeFrom(probes: readonly Probe[], time: Time, direction: 1 | -1, ofTest: boolean): Time | undefined;
  vcd(ofTest: boolean): string | undefined;
  goTo(time: Time): void;
  /** Makes the moment on show the latest one. */
  branch(): void;
  /** Undefined if the circuit has no such net. */
  widthOf(circuit: Circuit, probe: Probe): number | undefined;
  step(kind: 'edge' | 'round'): void;
  traceTest(
    circuit: Circuit,
    test: SheetTest,
    index: number,
    names: readonly string[],
  ): Promise<{ probes: Probe[]; end: Time }>;
}
