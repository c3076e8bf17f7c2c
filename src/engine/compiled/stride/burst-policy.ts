import type { Code } from '../wasm/code.ts';

/** A pass with less slack than this is short. */
const SHORT_SLACK = 3n;
/** So many short passes in a row lead to the first burst, and so many more to each of the next. */
const PASSES_BEFORE_BURSTS = 7;
const PASSES_BETWEEN_BURSTS = 2;
const FIRST_BURST_PERIODS = 16;

/**
 * The locals by which a leap decides between a pass and a burst.
 * Each burst is twice as long as the last, until a stretch is long again.
 */
export class BurstPolicy {
  private readonly shortPasses: number;
  private readonly burstPeriods: number;

  constructor(private readonly code: Code) {
    this.shortPasses = code.local('i32');
    this.burstPeriods = code.i32(FIRST_BURST_PERIODS).hold('i32');
  }

  pushIsBurstDue(): Code {
    return this.code.get(this.shortPasses).i32(PASSES_BEFORE_BURSTS).op('i32.ge_u');
  }

  countPass(slack: number): void {
    const { code, shortPasses, burstPeriods } = this;
    code.get(slack).constant('i64', SHORT_SLACK).op('i64.lt_u');
    code.when(
      () => code.get(shortPasses).i32(1).op('i32.add').set(shortPasses),
      () => code.i32(0).set(shortPasses).i32(FIRST_BURST_PERIODS).set(burstPeriods),
    );
  }

  /** Gives a local with the periods of the burst that is due: at most `most`, and none beyond `slack`. */
  beginBurst(most: number, slack: number): number {
    const { code, shortPasses, burstPeriods } = this;
    const least = (a: number, b: number): number =>
      code.get(a).get(b).get(a).get(b).op('i32.lt_u').op('select').hold('i32');
    const wanted = least(burstPeriods, code.i32(most).hold('i32'));
    code.get(wanted).i32(1).op('i32.shl').set(burstPeriods);
    code.i32(PASSES_BEFORE_BURSTS - PASSES_BETWEEN_BURSTS).set(shortPasses);
    return least(wanted, code.get(slack).convert('i64', 'i32').i32(1).op('i32.add').hold('i32'));
  }
}
