import { ACTIVITY_SAMPLES, Activity } from './activity.ts';
import type { Probe } from './probe.ts';

/** Clock edges between samples, on average: at first, how that grows with each full set, and at most. */
export const SAMPLE_GAP = { first: 1024, growth: 8, most: 2 ** 19 };

/** Now and then compares all nodes before and after a cycle, to learn which logic is idle. */
export class Tuner {
  /** The edges left until the next sample. */
  countdown: number;
  private activity?: Activity;
  private before?: Uint32Array;
  private noise = 1;

  constructor(
    private readonly probe: Probe,
    private gap = SAMPLE_GAP.first,
  ) {
    this.countdown = gap;
  }

  /** Runs one cycle as a sample. Gives the activity when a set of samples is full. */
  sample(cycle: () => void): Activity | undefined {
    const { probe } = this;
    const before = (this.before ??= new Uint32Array(2 * probe.nodeCount));
    const activity = (this.activity ??= new Activity(probe.nodeCount));
    before.set(probe.values());
    cycle();
    activity.record(before, probe.values());
    // Uneven gaps keep the samples from falling in step with a counter.
    this.noise = Math.imul(this.noise, 1664525) + 1013904223;
    this.countdown = Math.ceil(this.gap * (0.5 + (this.noise >>> 8) / 2 ** 24));
    if (activity.samples < ACTIVITY_SAMPLES) return undefined;
    this.activity = undefined;
    this.gap = Math.min(this.gap * SAMPLE_GAP.growth, SAMPLE_GAP.most);
    return activity;
  }
}
