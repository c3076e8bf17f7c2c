import type { Runs } from '../../base/runs.ts';
import type { Frame } from '../device.ts';
import { findRaster, hsyncMask, paint, paintBlack, type Raster, SWAPPED, type Sweep } from './raster.ts';
import { MOST_LINES, VIDEO_MODES } from './video-modes.ts';

/** Past these no mode is possible, so the monitor stops waiting for the pulse. */
const LONGEST_LINE = 1 << 14;
const LONGEST_SWEEP = 1 << 23;

const NO_SAMPLE = -1;

interface Progress {
  /** The last sample, and the clocks since the sweep began. */
  sample: number;
  clock: number;
  /** The vsync pulses since power-on, or since one was last overdue. */
  pulses: number;
  /** The clocks of the last edges, which are negative if they came before this sweep. */
  hsyncAt: number;
  vsyncAt: number;
  /** How long vsync kept its level before the last edge. */
  vsyncHeld: number;
  count: number;
  fault: string;
}

interface ReceivedPicture {
  readonly sweep: Sweep;
  readonly raster: Raster;
}

export interface ReceiverState {
  readonly progress: Readonly<Progress>;
  readonly changes: Uint32Array;
  readonly hsyncEdges: readonly number[];
  readonly picture: ReceivedPicture | undefined;
}

/** Turns samples into pictures. It records only where the signal changes, and paints only the pictures that are asked for. */
export class VgaReceiver {
  private progress: Progress = {
    sample: NO_SAMPLE,
    clock: 0,
    pulses: 0,
    hsyncAt: 0,
    vsyncAt: 0,
    vsyncHeld: 0,
    count: 0,
    fault: '',
  };
  private changes: Uint32Array = new Uint32Array(1 << 12);
  private used = 0;
  private hsyncEdges: number[] = [];
  private picture?: ReceivedPicture;
  private painted?: Frame;
  /** Each picture is painted over the last, since fresh memory takes longer than the painting. */
  private pixels = new Int32Array();
  /** The buffer that holds the picture's changes; it is swapped with `changes` at each new picture. */
  private spare: Uint32Array = new Uint32Array(1 << 12);

  constructor(private readonly depth: number) {}

  /** Why there is no picture; empty while there is one, or nothing is known yet. */
  get fault(): string {
    const { clock, hsyncAt, vsyncAt, vsyncHeld, pulses, fault } = this.progress;
    if (clock - hsyncAt <= LONGEST_LINE) return fault;
    const vsyncIsFast = pulses > 1 && clock - vsyncAt + vsyncHeld < LONGEST_LINE;
    return vsyncIsFast ? SWAPPED : 'No pulses on hsync.';
  }

  get raster(): Raster | undefined {
    return this.picture?.raster;
  }

  take(runs: Runs): void {
    const { progress } = this;
    for (let at = 0; at < runs.length; at += 2) {
      const sample = runs[at] | 0;
      if (sample !== progress.sample)
        this.change(sample, progress.sample === NO_SAMPLE ? 0 : sample ^ progress.sample);
      progress.sample = sample;
      progress.clock += runs[at + 1];
      at = this.takeColors(runs, at);
      if (progress.clock <= LONGEST_SWEEP && this.hsyncEdges.length <= 2 * MOST_LINES) continue;
      progress.fault = 'No pulses on vsync.';
      this.beginSweep();
      progress.pulses = 0;
    }
  }

  frame(): Frame {
    if (this.painted) return this.painted;
    const { picture } = this;
    const { width, height } = picture?.raster.mode ?? VIDEO_MODES[0];
    if (this.pixels.length !== width * height) this.pixels = new Int32Array(width * height);
    if (picture) paint(this.pixels, picture.sweep, picture.raster, this.depth);
    else paintBlack(this.pixels);
    const rgba = new Uint8ClampedArray(this.pixels.buffer);
    return (this.painted = { width, height, rgba, count: this.progress.count });
  }

  save(): ReceiverState {
    const { picture } = this;
    return {
      progress: { ...this.progress },
      changes: this.changes.slice(0, this.used),
      hsyncEdges: [...this.hsyncEdges],
      picture: picture && { ...picture, sweep: { ...picture.sweep, changes: picture.sweep.changes.slice() } },
    };
  }

  restore({ progress, changes, hsyncEdges, picture }: ReceiverState): void {
    this.progress = { ...progress };
    this.changes = changes.slice();
    this.used = changes.length;
    this.hsyncEdges = [...hsyncEdges];
    this.picture = picture;
    this.painted = undefined;
  }

  /** Takes the runs after the one at `last` for as long as only their colours change, and gives the place of the last. */
  private takeColors(taken: Runs, last: number): number {
    const { progress, changes } = this;
    const syncs = -hsyncMask(this.depth);
    let { sample, clock } = progress;
    let { used } = this;
    let at = last + 2;
    for (; at < taken.length && clock <= LONGEST_SWEEP && used < changes.length; at += 2) {
      const flipped = taken[at] ^ sample;
      if ((flipped & syncs) !== 0 || flipped === 0) break;
      sample ^= flipped;
      changes[used++] = clock;
      changes[used++] = sample;
      clock += taken[at + 1];
    }
    progress.sample = sample;
    progress.clock = clock;
    this.used = used;
    return at - 2;
  }

  private change(sample: number, flipped: number): void {
    const { progress } = this;
    const hsync = hsyncMask(this.depth);
    if (flipped & hsync) progress.hsyncAt = progress.clock;
    if (flipped & (hsync << 1)) this.vsyncEdge();
    if (flipped & hsync && this.used > 0) this.hsyncEdges.push(this.used);
    if (this.used === this.changes.length) {
      const larger = new Uint32Array(this.used * 2 + 2);
      larger.set(this.changes);
      this.changes = larger;
    }
    this.changes[this.used++] = progress.clock;
    this.changes[this.used++] = sample;
  }

  private vsyncEdge(): void {
    const { progress } = this;
    const held = progress.clock - progress.vsyncAt;
    // Whatever its polarity, the pulse starts where the longer of the two levels ends.
    const pulseStarts = held >= progress.vsyncHeld;
    progress.vsyncAt = progress.clock;
    progress.vsyncHeld = held;
    if (!pulseStarts) return;
    if (progress.pulses > 0) this.endSweep();
    this.beginSweep();
    progress.pulses++;
  }

  private endSweep(): void {
    const { progress } = this;
    const sweep = {
      changes: this.changes.subarray(0, this.used),
      hsyncEdges: this.hsyncEdges,
      clocks: progress.clock,
    };
    const raster = findRaster(sweep, this.depth, this.picture?.raster);
    if (typeof raster === 'string') {
      // The first edge may have been no pulse, only the circuit's outputs leaving their power-on values.
      if (progress.pulses > 1) progress.fault = raster;
      return;
    }
    progress.fault = '';
    progress.count++;
    this.picture = { sweep, raster };
    this.painted = undefined;
    [this.changes, this.spare] = [this.spare, this.changes];
  }

  private beginSweep(): void {
    const { progress } = this;
    progress.hsyncAt = Math.max(progress.hsyncAt - progress.clock, -LONGEST_SWEEP);
    progress.vsyncAt = Math.max(progress.vsyncAt - progress.clock, -LONGEST_SWEEP);
    progress.clock = this.used = 0;
    this.hsyncEdges = [];
  }
}
