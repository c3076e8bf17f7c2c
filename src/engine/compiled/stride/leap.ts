import { MAX_WIDTH } from '../../../base/bits.ts';
import type { ControlBlock, OutputBuffer } from '../generate/control.ts';
import { raise } from '../generate/flags.ts';
import { noteIfFull } from '../generate/samples.ts';
import type { Slots } from '../generate/slots.ts';
import { ONES, type WordNode } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import type { Code } from '../wasm/code.ts';
import { typeFor } from '../wasm/instructions.ts';
import type { WasmModule } from '../wasm/module.ts';
import type { StridePlan } from './plan.ts';
import { type Burst, emitBurst } from './burst.ts';
import { BurstPolicy } from './burst-policy.ts';
import { PeriodSamples } from './period-samples.ts';
import { emitSpin } from './spin.ts';
import { type CounterPlace, type Memo, type Places, pushStep, TermCode } from './term-code.ts';
import { sizeOf, type Term } from './terms.ts';

/** What `leap` gives if the dividers are not at the start of a period. */
export const OFF_BEAT = -1;
/** A counter this wide wraps so seldom that a leap may end there. */
const LEAST_UNWRAPPED_WIDTH = 10;
/** In operators: what a call or a pass costs beside its terms. */
const OVERHEAD = 10;
/** About this much of a term runs, since the arms that are not chosen do not. */
const SHARE_RUN = 0.5;
/** The local that holds the argument of `leap`. */
const MOST_PERIODS = 0;
/** What an operator of a burst costs, against one of a pass. */
const BURST_COST = 0.3;

/**
 * The function `leap`, which runs up to some number of periods and gives how many it ran. Each pass of its loop works
 * out one period, and covers as many more as are sure to go the same way. It leaves the main program's logic woken.
 */
export class Leap {
  readonly index: number;
  private readonly module: WasmModule;
  private readonly places: Places;
  /** Set when a buffer of samples is full. */
  private isFull = 0;

  constructor(
    private readonly model: Model,
    private readonly control: ControlBlock,
    private readonly plan: StridePlan,
    { module, slots }: { readonly module: WasmModule; readonly slots: Slots },
  ) {
    this.module = module;
    const word = (): number => model.heap.allocate(8);
    const [memos, counters, runningBits] = [
      new Map<Term, Memo>(),
      new Map<WordNode, CounterPlace>(),
      new Map<WordNode, number>(),
    ];
    for (const [state, { step, running }] of plan.period.counters) {
      if (step === 0n) continue;
      counters.set(state, {
        origin: word(),
        step: running ? word() : step,
        neverWraps: state.width >= LEAST_UNWRAPPED_WIDTH,
      });
    }
    for (const bit of plan.running.keys()) runningBits.set(bit, word());
    this.places = { slots, now: word(), last: word(), memos, counters, runningBits };
    for (const term of plan.terms.filter(({ isMemo }) => isMemo)) {
      const place = { value: word(), last: word(), found: word() };
      memos.set(term, { ...place, update: module.define('memo', (code) => this.update(code, term, place)) });
    }
    this.index = module.define('leap', (code) => this.leap(code), true);
  }

  private update(code: Code, term: Term, { value, last, found }: Omit<Memo, 'update'>): void {
    const terms = new TermCode(code, this.places);
    this.count(code, term.size);
    code.store(value, () => terms.compute(term), typeFor(term.node.width));
    code.store(last, () => code.get(terms.now).get(terms.slack).op('i64.add'), 'i64');
    if (!term.lasts) code.store(found, () => code.get(terms.now), 'i64');
  }

  private count(code: Code, size: number): void {
    const { work } = this.control;
    code.store(
      work,
      () =>
        code
          .load(work, 'i64')
          .constant('i64', BigInt(Math.ceil(SHARE_RUN * (size + OVERHEAD))))
          .op('i64.add'),
      'i64',
    );
  }

  private leap(code: Code): void {
    const { now, slots } = this.places;
    for (const [state, { bits, value }] of this.plan.period.starts) {
      const type = typeFor(state.width);
      slots
        .fetch(code, state)
        .constant(type, ONES[bits])
        .typed(type, 'and')
        .constant(type, value)
        .typed(type, 'ne');
      code.when(() => code.i32(OFF_BEAT).op('return'));
    }
    if (this.plan.running.size > 0) this.findRunning(code);
    this.beginAfresh(code, () => code.get(MOST_PERIODS).i32(1).op('i32.sub').convert('i32', 'i64'));
    const first = code.load(now, 'i64').hold('i64');
    this.anchorCounters(code, true);

    this.isFull = code.local('i32');
    const policy = new BurstPolicy(code);
    code.repeat(() => this.passOrBurst(code, policy));

    const done = code.load(now, 'i64').get(first).op('i64.sub').convert('i64', 'i32').hold('i32');
    code.get(done).when(() => this.handBack(code));
    code.get(done);
  }

  /** Leaves on the stack whether the leap goes on. */
  private passOrBurst(code: Code, policy: BurstPolicy): void {
    const { isSafe, burst } = this.plan;
    const terms = new TermCode(code, this.places);
    const stop = (): Code => code.i32(0);
    const goesOn = (): Code =>
      code
        .load(this.places.last, 'i64')
        .load(this.places.now, 'i64')
        .op('i64.ge_u')
        .get(this.isFull)
        .op('i32.eqz')
        .op('i32.and');
    const pass = (): void => {
      this.pass(code, terms);
      if (burst) policy.countPass(terms.slack);
      goesOn();
    };
    const passIfSafe = (): Code => terms.push(isSafe.free).when(pass, stop, 'i32');
    const either = (chosen: Burst): void => {
      policy.pushIsBurstDue();
      code.when(
        () => this.burst(code, chosen, terms.slack, policy).when(goesOn, stop, 'i32'),
        passIfSafe,
        'i32',
      );
    };
    terms.push(isSafe.counters).when(burst ? () => either(burst) : passIfSafe, stop, 'i32');
  }

  /** Leaves on the stack whether it met no hazard. */
  private burst(code: Code, burst: Burst, slack: number, policy: BurstPolicy): Code {
    const { now } = this.places;
    const { period } = this.plan;
    const asked = policy.beginBurst(burst.mostPeriods, slack);
    const body = this.module.define(
      'burst',
      (own) => emitBurst(own, burst, period, this.places, this.control),
      true,
    );
    const left = code.get(asked).indexed('call', body).hold('i32');
    const pushDone = (): Code => code.get(asked).get(left).op('i32.sub').convert('i32', 'i64');
    code.store(now, () => pushDone().load(now, 'i64').op('i64.add'), 'i64');
    const { work } = this.control;
    const cost = BigInt(Math.ceil(BURST_COST * burst.cost));
    code.store(
      work,
      () => pushDone().constant('i64', cost).op('i64.mul').load(work, 'i64').op('i64.add'),
      'i64',
    );
    for (const { last } of this.memosOver(period.next))
      code.store(last, () => code.constant('i64', 0n), 'i64');
    for (const buffer of this.control.samples.values()) noteIfFull(code, buffer, this.isFull);
    return code.get(left).op('i32.eqz');
  }

  /** Moves on to periods that no remembered term covers. */
  private beginAfresh(code: Code, pushSlack: () => Code): void {
    const { now, last } = this.places;
    code.store(now, () => code.load(last, 'i64').constant('i64', 1n).op('i64.add'), 'i64');
    code.store(last, () => pushSlack().load(now, 'i64').op('i64.add'), 'i64');
  }

  private findRunning(code: Code): void {
    const { counters, runningBits } = this.places;
    this.beginAfresh(code, () => code.constant('i64', 0n));
    this.anchorCounters(code, false);
    const terms = new TermCode(code, this.places);
    for (const [bit, term] of this.plan.running)
      code.store(runningBits.get(bit) as number, () => terms.push(term));
    for (const [state, { step, running }] of this.plan.period.counters) {
      const [address, bit] = [counters.get(state)?.step, running && runningBits.get(running)];
      if (typeof address !== 'number' || bit === undefined) continue;
      const chosen = (): Code =>
        code
          .constant('i64', step & ONES[MAX_WIDTH])
          .constant('i64', 0n)
          .load(bit)
          .op('select');
      code.store(address, chosen, 'i64');
    }
  }

  private anchorCounters(code: Code, stopsBeforeWraps: boolean): void {
    const { slots, counters, last } = this.places;
    const terms = new TermCode(code, this.places);
    for (const [state, { origin, step, neverWraps }] of counters) {
      const pushOwnStep = (): Code => pushStep(code, step);
      const value = slots.fetch(code, state, 'i64').hold('i64');
      code.store(
        origin,
        () => (code.get(value), pushOwnStep().get(terms.now).op('i64.mul').op('i64.sub')),
        'i64',
      );
      if (!stopsBeforeWraps || !neverWraps) continue;
      terms.within(typeof step === 'bigint' ? step : pushOwnStep, (isRising) => {
        code.get(value);
        if (isRising) code.constant('i64', ONES[state.width]).op('i64.xor');
      });
    }
    code.store(last, () => code.get(terms.now).get(terms.slack).op('i64.add'), 'i64');
  }

  private pass(code: Code, terms: TermCode): void {
    const { now, slack } = terms;
    const sampled = [...this.plan.samples.values()].flat().map(({ data }) => data);
    this.count(
      code,
      sizeOf([...new Set([...Object.values(this.plan.isSafe), ...this.plan.next.values(), ...sampled])]),
    );
    const next = Array.from(this.plan.next, ([state, term]) => {
      const type = typeFor(state.width);
      return { state, type, value: terms.push(term, type).hold(type) };
    });
    const samples = Array.from(
      this.plan.samples,
      ([cell, taken]) =>
        new PeriodSamples(code, terms, this.control.samples.get(cell) as OutputBuffer, taken),
    );

    // After a change in a free state, the next period must be worked out too.
    for (const { state, type, value } of next) {
      code.load(state.detail, type).get(value).typed(type, 'ne');
      code.when(() => {
        code.store(state.detail, () => code.get(value), type);
        code.constant('i64', 0n).set(slack);
        for (const { last } of this.memosOver(new Set([state])))
          code.store(last, () => code.constant('i64', 0n), 'i64');
      });
    }
    for (const taken of samples) taken.fitStretch();
    for (const taken of samples) taken.append(this.isFull);
    emitSpin(code, this.plan.spin, this.places.slots, slack);
    code.store(
      this.places.now,
      () => code.get(now).get(slack).op('i64.add').constant('i64', 1n).op('i64.add'),
      'i64',
    );
  }

  /** The remembered terms that depend on any of some states. */
  private memosOver(states: { has(state: WordNode): boolean }): Memo[] {
    const over = new Set<Term | undefined>();
    for (const term of this.plan.terms)
      if (
        (term.kind === 'state' && states.has(term.node)) ||
        over.has(term.slope) ||
        term.args.some((arg) => over.has(arg))
      )
        over.add(term);
    return [...this.places.memos].flatMap(([term, memo]) => (over.has(term) ? [memo] : []));
  }

  /** Stores the counters, and wakes whatever reads a state that has moved or would copy a value to it. */
  private handBack(code: Code): void {
    const { slots, counters, now } = this.places;
    for (const [state, { origin, step }] of counters) {
      const type = typeFor(state.width);
      const value = (): void => {
        pushStep(code, step).load(now, 'i64').op('i64.mul').load(origin, 'i64').op('i64.add');
        code.constant('i64', ONES[state.width]).op('i64.and').convert('i64', type);
      };
      slots.assign(code, state, value);
    }
    const { domains, latches } = this.model;
    const { counters: counted, next } = this.plan.period;
    const moved = [...domains.flatMap(({ registers }) => registers), ...latches].filter(
      ({ state }) => counted.has(state) || next.has(state),
    );
    raise(
      code,
      [...next.keys(), ...moved.map((word) => word.next)].flatMap((node) => slots.readersOf(node)),
    );
  }
}
