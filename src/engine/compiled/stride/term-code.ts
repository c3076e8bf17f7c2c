import { MAX_WIDTH } from '../../../base/bits.ts';
import { emitOperator } from '../generate/operators.ts';
import type { Slots } from '../generate/slots.ts';
import { ONES, trailingZeros, type WordNode } from '../model/graph.ts';
import type { Code, Emit } from '../wasm/code.ts';
import { typeFor, type ValueType } from '../wasm/instructions.ts';
import type { Limit } from './slopes.ts';
import type { Term } from './terms.ts';

/**
 * A remembered term: its function, and the addresses of its value, of the last period that it covers
 * and of the period in which it was found.
 */
export interface Memo {
  readonly update: number;
  readonly value: number;
  readonly last: number;
  readonly found: number;
}

/** A counter's value in period `t` is `origin + step × t`. Both are addresses, unless the step never varies. */
export interface CounterPlace {
  readonly origin: number;
  readonly step: number | bigint;
  /** Whether a leap ends before it wraps. */
  readonly neverWraps: boolean;
}

/** Pushes a counter's step, in 64 bits. */
export function pushStep(code: Code, step: CounterPlace['step']): Code {
  return typeof step === 'bigint' ? code.constant('i64', step & ONES[MAX_WIDTH]) : code.load(step, 'i64');
}

/** Where the leaping code keeps things. Periods are counted in 64 bits, and no number is used twice. */
export interface Places {
  readonly slots: Slots;
  /** The present period, and the last one that this leap may reach. */
  readonly now: number;
  readonly last: number;
  readonly memos: ReadonlyMap<Term, Memo>;
  readonly counters: ReadonlyMap<WordNode, CounterPlace>;
  readonly runningBits: ReadonlyMap<WordNode, number>;
}

/** Writes terms into one function, and with them the number of further periods for which all of them hold. */
export class TermCode {
  /** Locals of 64 bits. */
  readonly now: number;
  readonly slack: number;
  /** The terms that are in locals, wherever the code has come from. */
  private readonly locals = new Map<Term, number>();
  private readonly found: Term[] = [];

  constructor(
    private readonly code: Code,
    private readonly places: Places,
  ) {
    this.now = code.load(places.now, 'i64').hold('i64');
    this.slack = code.load(places.last, 'i64').get(this.now).op('i64.sub').hold('i64');
  }

  push(term: Term, type: ValueType = typeFor(term.node.width)): Code {
    const { code, places } = this;
    const own = typeFor(term.node.width);
    if (term.kind === 'steady') return places.slots.fetch(code, term.node, type);
    const known = this.locals.get(term);
    if (known !== undefined) return code.get(known).convert(own, type);
    const memo = places.memos.get(term);
    if (memo) this.recall(term, memo);
    else this.compute(term);
    const local = code.local(own);
    this.locals.set(term, local);
    this.found.push(term);
    return code.tee(local).convert(own, type);
  }

  compute(term: Term): void {
    const { code } = this;
    const { node, args, limit } = term;
    const type = typeFor(node.width);
    if (term.kind === 'all') return this.conditions(term, 0);
    if (term.kind === 'state') this.state(node);
    else if (term.kind === 'held') this.push(args[0]);
    else if (node.op === 'select') this.select(args, type);
    else emitOperator(code, node, (arg, argType) => void this.push(args[node.args.indexOf(arg)], argType));
    if (!limit || (term.kind === 'state' && this.places.counters.get(node)?.neverWraps)) return;
    const value = code.hold(type);
    this.limit(term, limit, () => code.get(value).convert(type, 'i64'));
    code.get(value);
  }

  /** Code that does not always run. What it works out is forgotten after it. */
  branch(emit: Emit): Emit {
    return () => {
      const { length } = this.found;
      emit();
      for (const term of this.found.splice(length)) this.locals.delete(term);
    };
  }

  /** Lowers the slack to the number on the stack. */
  narrow(): void {
    const { code, slack } = this;
    const other = code.local('i64');
    code.tee(other).get(slack).get(other).get(slack).op('i64.lt_u').op('select').set(slack);
  }

  /** Narrows the slack to the periods in which something with this slope stays within the room that it has. */
  within(slope: bigint | Emit, room: (isRising: boolean) => void): void {
    const { code } = this;
    if (typeof slope === 'bigint') {
      room(slope > 0n);
      this.divide(slope > 0n ? slope : -slope);
      return this.narrow();
    }
    slope();
    const speed = code.hold('i64');
    const way = (isRising: boolean): Emit =>
      this.branch(() => {
        room(isRising);
        if (isRising) code.get(speed);
        else code.constant('i64', 0n).get(speed).op('i64.sub');
        code.op('i64.div_u');
        this.narrow();
      });
    code.get(speed).constant('i64', 0n).op('i64.ne');
    code.when(() =>
      code
        .get(speed)
        .constant('i64', ONES[MAX_WIDTH - 1])
        .op('i64.lt_u')
        .when(way(true), way(false)),
    );
  }

  private divide(divisor: bigint): void {
    const zeros = BigInt(trailingZeros(divisor));
    if (divisor === 1n << zeros) this.code.constant('i64', zeros).op('i64.shr_u');
    else this.code.constant('i64', divisor).op('i64.div_u');
  }

  private recall({ lasts, node }: Term, { update, value, last, found }: Memo): void {
    const { code, now } = this;
    code
      .load(lasts ? last : found, 'i64')
      .get(now)
      .op('i64.lt_u');
    code.when(() => code.indexed('call', update));
    code.load(last, 'i64').get(now).op('i64.sub');
    this.narrow();
    code.load(value, typeFor(node.width));
  }

  /** Pushes a state's value in the present period. */
  state(node: WordNode): void {
    const { code, places } = this;
    const [counter, type] = [places.counters.get(node), typeFor(node.width)];
    if (!counter) return void code.load(places.runningBits.get(node) ?? node.detail, type);
    const { origin, step, neverWraps } = counter;
    code.load(origin, 'i64').get(this.now);
    pushStep(code, step).op('i64.mul').op('i64.add');
    if (!neverWraps) code.constant('i64', ONES[node.width]).op('i64.and');
    code.convert('i64', type);
  }

  private select([condition, then, otherwise]: readonly Term[], type: ValueType): void {
    const isReady = (arm: Term): boolean => arm.kind === 'steady' || this.locals.has(arm);
    if (isReady(then) && isReady(otherwise)) {
      this.push(then, type);
      this.push(otherwise, type);
      this.push(condition).op('select');
    } else {
      const [first, second] = [then, otherwise].map((arm) => this.branch(() => this.push(arm, type)));
      this.push(condition).when(first, second, type);
    }
  }

  private conditions(term: Term, from: number): void {
    const { code } = this;
    const { args, wanted = [], isInverted = false } = term;
    if (from === args.length) return void code.i32(Number(!isInverted));
    this.push(args[from]);
    if (from === args.length - 1) {
      if (wanted[from] === isInverted) code.op('i32.eqz');
      return;
    }
    if (!wanted[from]) code.op('i32.eqz');
    code.when(
      this.branch(() => this.conditions(term, from + 1)),
      () => code.i32(Number(isInverted)),
      'i32',
    );
  }

  private limit({ node, args, slope }: Term, limit: Limit, value: Emit): void {
    const { code, slack } = this;
    const fixed = limit.slope.value;
    const pushSlope = (): Code => this.push(slope as Term, 'i64');
    const within = (room: (isRising: boolean) => void): void =>
      this.within(fixed === undefined ? pushSlope : BigInt.asIntN(MAX_WIDTH, fixed), room);
    const below = (size: bigint, place: Emit): void =>
      within((isRising) => {
        if (isRising) code.constant('i64', size - 1n);
        place();
        if (isRising) code.op('i64.sub');
      });
    switch (limit.kind) {
      case 'change':
        if (fixed === undefined) {
          code.get(slack).constant('i64', 0n);
          pushSlope().op('i64.eqz').op('select');
        } else code.constant('i64', 0n);
        return void code.set(slack);
      case 'wrap':
        return below(1n << BigInt(node.width), value);
      case 'carry':
        return below(limit.size, () => {
          const isPower = (limit.size & (limit.size - 1n)) === 0n;
          this.push(args[limit.arg], 'i64');
          code.constant('i64', isPower ? limit.size - 1n : limit.size).op(isPower ? 'i64.and' : 'i64.rem_u');
        });
      case 'meet':
        // A gap that widens is negative here, which as an unsigned number is room enough.
        return within((isRising) => {
          const [behind, ahead] = isRising ? args : args.toReversed();
          this.push(ahead, 'i64');
          const gap = this.push(behind, 'i64').op('i64.sub').hold('i64');
          code.get(gap);
          if (node.op === 'equal')
            code.get(gap).constant('i64', 0n).op('i64.ne').convert('i32', 'i64').op('i64.sub');
          else if (isRising) code.constant('i64', 1n).op('i64.sub');
        });
    }
  }
}
