import { clamp } from '../../base/numbers.ts';
import { ACTIVITY_SAMPLES, Activity } from './activity.ts';
import type { Model } from './model/model.ts';
import type { NodeProbe } from './probe.ts';

/** Clock edges between samples, on average: at first, how that grows with each full set, and at most. */
export const SAMPLE_GAP = { first: 1024, growth: 8, most: 2 ** 19 };
/** Larger logic is slow until it is tuned, so from this many nodes on its first gap shrinks, down to `leastGap`. */
const LARGE = { nodes: 2500, leastGap: 64 };

/** Where this share of the storage and this many words change in a cycle, little is idle, and the first samples are taken more slowly. */
const HIGH_ACTIVITY = { share: 0.1, words: 16, slowdown: 32 };

/** A sample follows up to this many single edges. A stride always ends in one phase of the dividers. */
const MOST_LEAD_IN = 32;
/** Fewer samples than this say too little. */
const LEAST_SAMPLES = 64;

/** Now and then compares all nodes before and after a cycle, to learn which logic is idle. */
export class Tuner {
  /** The edges left until the next sample. */
  countdown: number;
  /** Whether much of the storage changes in every cycle. */
  isBusy: boolean;
  private activity?: Activity;
  private before?: Uint32Array;
  private noise = 1;
  private gap: number;
  private hasEstimate: boolean;

  /** With `firstGap`, as in tests, the circuit is taken to be busy but is sampled at that pace. */
  constructor(
    private readonly model: Model,
    private readonly probe: NodeProbe,
    firstGap?: number,
  ) {
    const { first } = SAMPLE_GAP;
    const scaled = Math.ceil(first * (LARGE.nodes / probe.nodeCount) ** 2);
    this.gap = firstGap ?? clamp(scaled, LARGE.leastGap, first);
    this.countdown = firstGap ?? first;
    this.isBusy = this.hasEstimate = firstGap !== undefined;
  }

  /** What a set that is not yet full has shown. */
  get soFar(): Activity | undefined {
    return this.activity && this.activity.samples >= LEAST_SAMPLES ? this.activity : undefined;
  }

  /** How many edges to take one by one before a sample that follows a stride. */
  leadIn(): number {
    return Math.ceil(MOST_LEAD_IN * this.random());
  }

  /** Runs one cycle as a sample. Gives the activity when a set of samples is full. */
  sample(cycle: () => void): Activity | undefined {
    if (!this.hasEstimate) return void this.estimateActivity(cycle);
    const { probe } = this;
    const before = (this.before ??= new Uint32Array(2 * probe.nodeCount));
    const activity = (this.activity ??= new Activity(probe.nodeCount));
    before.set(probe.values());
    cycle();
    activity.record(before, probe.values());
    // Uneven gaps keep the samples from falling in step with a counter.
    this.countdown = Math.ceil(this.gap * (0.5 + this.random()));
    if (activity.samples < ACTIVITY_SAMPLES) return undefined;
    this.activity = undefined;
    this.gap = Math.min(this.gap * SAMPLE_GAP.growth, SAMPLE_GAP.most);
    return activity;
  }

  /** Above 0, and up to 1. */
  private random(): number {
    this.noise = Math.imul(this.noise, 1664525) + 1013904223;
    return ((this.noise >>> 8) + 1) / 2 ** 24;
  }

  /** Makes a first estimate from the storage alone, for which no probe has to be compiled. */
  private estimateActivity(cycle: () => void): void {
    const { heap, states } = this.model;
    const words = (): number[] => Array.from(states.values(), ({ detail }) => heap.get(detail));
    const before = words();
    cycle();
    const changed = words().filter((word, index) => word !== before[index]).length;
    this.isBusy = changed > Math.max(HIGH_ACTIVITY.words, HIGH_ACTIVITY.share * before.length);
    if (this.isBusy) this.gap = SAMPLE_GAP.first * HIGH_ACTIVITY.slowdown;
    this.countdown = this.gap;
    this.hasEstimate = true;
  }
}
