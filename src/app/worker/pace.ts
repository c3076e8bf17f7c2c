import { clamp } from '../../base/numbers.ts';
import { MILLISECOND, type Time } from '../../base/time.ts';

/** A circuit that cannot keep up makes up for no more than this much wall time. */
const MOST_OWED_MS = 250;

/** Ties simulated time to the wall clock, which is in milliseconds. */
export class Pace {
  /** Simulated seconds in one of the wall's; Infinity for as many as can be. */
  speed = 1;
  private wall = 0;
  private goal: Time = 0n;

  restart(time: Time, wall: number): void {
    this.goal = time;
    this.wall = wall;
  }

  /** The simulated time that passes in some wall time; without a limit, as much as in real time. */
  span(milliseconds: number): Time {
    const speed = Number.isFinite(this.speed) ? this.speed : 1;
    return BigInt(Math.round(milliseconds * speed * Number(MILLISECOND)));
  }

  /** Where a circuit that is at `time` ought to be. */
  target(time: Time, wall: number): Time {
    const from = this.goal > time ? this.goal : time;
    const wanted = from + this.span(wall - this.wall);
    const most = time + this.span(clamp(wall - this.wall, MOST_OWED_MS, 4 * MOST_OWED_MS));
    this.restart(wanted < most ? wanted : most, wall);
    return this.goal;
  }
}

const SHORTEST_STRIDE_MS = 0.5;
const LONGEST_STRIDE_MS = 2;

/** How far to run before the next look at the wall clock, learnt from how long the last stretches took. */
export class Stride {
  length: Time;

  constructor(
    private readonly least: Time,
    private readonly most: Time,
  ) {
    this.length = least;
  }

  took(milliseconds: number, whole: boolean): void {
    if (milliseconds > LONGEST_STRIDE_MS && this.length > this.least) this.length /= 2n;
    else if (milliseconds < SHORTEST_STRIDE_MS && whole && this.length < this.most) this.length *= 2n;
  }
}
