import { groupBy, times } from '../../src/base/lists.ts';
import { scaleTime, wholeTime } from '../../src/base/time.ts';
import { CellBuilder, type RegisterOptions } from '../../src/netlist/builder.ts';
import { concat, constant, ONE, resize, ZERO } from '../../src/netlist/buses.ts';
import type { Bus } from '../../src/netlist/cells.ts';
import type { Dice } from './dice.ts';

/** Of the fastest clock, in picoseconds. */
export const BOARD_PERIOD = 10_000n;

interface Timing {
  clock: Bus;
  enable?: Bus;
  edge?: 'rising' | 'falling';
}

/** What FPGA designs are made of: a fast clock, dividers, counters, comparisons, pipelines and slow logic. */
class RandomBoard {
  readonly cells = new CellBuilder();
  private readonly timings: Timing[] = [];
  private readonly counters: Bus[] = [];
  private readonly slowWords: Bus[] = [];
  private readonly slowBits: Bus[] = [];
  private readonly ticks: Bus[] = [];
  private readonly bits: Bus[] = [];
  private readonly words: Bus[] = [];
  private readonly reset: Bus;
  private readonly rom: number;

  constructor(private readonly dice: Dice) {
    const { cells } = this;
    this.reset = cells.input('0', 'reset');
    this.slowBits.push(...times(3, () => cells.input(dice.bits(1))));
    this.slowWords.push(...times(2, () => cells.input(dice.bits(8))));
    this.rom = cells.memory(4, 8, BigUint64Array.from(times(16, () => dice.word(8))));
    this.clocks();
    for (let count = 1 + dice.below(3); count > 0; count--) this.counter();
    for (let count = dice.below(3); count > 0; count--) this.timer();
    for (let count = 6 + dice.below(14); count > 0; count--) this.something();
    const shown = concat(resize(this.word(), 8, ZERO), dice.pick(this.bits), dice.pick(this.bits));
    const { clock, enable } = dice.pick(this.timings);
    if (dice.chance(80)) cells.sample('picture', shown, clock, dice.chance(25) ? this.bit() : enable);
  }

  private clocks() {
    const { cells, dice, timings } = this;
    const period = dice.chance(25)
      ? scaleTime(wholeTime(BOARD_PERIOD), 3002n, 3001n)
      : wholeTime(BOARD_PERIOD);
    const clock = cells.clock(period);
    const base = { clock, edge: dice.chance(10) ? 'falling' : 'rising' } as const;
    const divider = (width: number, modulus?: number) =>
      this.register(width, base, (q) => this.counted(q, 1n, modulus), dice.chance(50));
    const kinds: (() => Timing)[] = [
      () => base,
      () => ({ clock, enable: cells.is(divider(2), dice.below(4)) }),
      () => ({ clock, enable: cells.is(divider(3, 2 + dice.below(4)), 0) }),
      () => ({ clock, enable: cells.is(divider(20).slice(0, 2), 3) }),
      () => ({ clock: divider(dice.pick([2, 12])).slice(1, 2) }),
      () => ({ clock: this.register(1, { clock: divider(1) }, (q) => cells.not(q), false) }),
      () => ({ clock: cells.and(divider(1), this.slowBits[0]) }),
      () => ({ clock: cells.clock(scaleTime(period, dice.pick([4n, 5n, 8n]), 2n)) }),
      () => ({ clock: cells.clock(scaleTime(period, 4000n, 1007n)) }),
    ];
    const pixel = dice.pick(kinds)();
    timings.push(pixel, pixel, ...(dice.chance(70) ? [base] : []));
    if (dice.chance(30)) cells.clock(wholeTime(7_001n));
    if (dice.chance(25)) {
      const slow = cells.clock(scaleTime(period, BigInt(200 + dice.below(2000))));
      this.slowWords.push(this.register(6, { clock: slow }, (q) => this.counted(q, 1n)));
      this.slowBits.push(slow);
    }
  }

  private register(width: number, timing: Timing, next: (q: Bus) => Bus, isReset = this.dice.chance(50)) {
    const { cells, dice, reset } = this;
    const q = cells.wire(width);
    const isAsync = isReset && dice.chance(50);
    const d = resize(next(q), width, ZERO);
    const cleared = isReset && !isAsync ? cells.mux(reset, [d, constant(0, width)]) : d;
    // Some start near their end, so that they wrap in a short run.
    const init = dice.pick([0n, 0n, BigInt.asUintN(width, BigInt(-dice.below(9000)))]);
    const options = { ...timing, d: cleared, reset: isAsync ? reset : ZERO, init };
    cells.drive(q, width > 2 && dice.chance(30) ? this.inPieces(options) : cells.register(options));
    return q;
  }

  /** A register as synthesis cuts it up, with pins that differ from piece to piece. */
  private inPieces({ d, reset = ZERO, enable = ONE, init = 0n, ...timing }: RegisterOptions) {
    const { cells, dice } = this;
    const q: number[] = [];
    for (const places of groupBy(d.keys(), () => dice.below(3)).values()) {
      const clear = dice.pick([ZERO, ZERO, this.reset, dice.pick([...this.ticks, this.reset])]);
      const own = places.map((place) => d[place]);
      const out = cells.register({
        ...timing,
        ...(dice.chance(50) ? { set: reset } : { reset }),
        d: cells.mux(clear, [own, constant(dice.word(own.length), own.length)]),
        enable: cells.or(enable, clear),
        init: places.reduce((bits, place, at) => bits | (((init >> BigInt(place)) & 1n) << BigInt(at)), 0n),
      });
      places.forEach((place, at) => (q[place] = out[at]));
    }
    return q;
  }

  private counted(q: Bus, step: bigint, modulus?: number) {
    const { cells } = this;
    const size = constant(step < 0n ? -step : step, q.length);
    const moved = step < 0n ? cells.subtract(q, size) : cells.add(q, size);
    if (!modulus) return moved;
    const last = constant(modulus - 1, q.length);
    if (step < 0n) return cells.mux(cells.is(q, 0), [moved, last]);
    return cells.mux(cells.less(q, last), [constant(0, q.length), moved]);
  }

  private counter() {
    const { cells, dice } = this;
    const timing = dice.pick(this.timings);
    const width = dice.pick([7, 9, 10, 12, 32, 33, 48, 64]);
    const modulus = dice.chance(60) ? 60 + dice.below(Math.min(2 ** width - 60, 900)) : undefined;
    const step = dice.pick([1n, 1n, 1n, -1n, 2n, 3n, -5n]);
    const runs = dice.chance(25) ? dice.pick(this.slowBits) : ONE;
    const count = this.register(width, timing, (q) => cells.mux(runs, [q, this.counted(q, step, modulus)]));
    this.counters.push(count);
    const tick = modulus
      ? cells.is(count, dice.below(modulus))
      : cells.is(count.slice(0, 7), dice.below(128));
    this.ticks.push(tick);
    this.bits.push(cells.less(count, constant(dice.below(128), width)));
    this.slowWords.push(this.register(5, timing, (q) => cells.mux(tick, [q, this.counted(q, 1n)])));
  }

  /** A debouncer. */
  private timer() {
    const { cells, dice } = this;
    const [timing, button, level] = [dice.pick(this.timings), dice.pick(this.slowBits), cells.wire(1)];
    const differs = cells.xor(button, level);
    const count = this.register(12, timing, (q) =>
      cells.mux(differs, [constant(0, 12), this.counted(q, 1n)]),
    );
    const done = cells.is(count, 1024 + dice.below(500));
    cells.drive(
      level,
      this.register(1, timing, (q) => cells.mux(done, [q, button])),
    );
    this.slowBits.push(level);
  }

  private operand(width: number) {
    const { dice } = this;
    const kinds = [
      () => constant(dice.below(128), 7),
      () => constant(dice.below(128), 7),
      () => dice.pick(this.slowWords),
      () => dice.pick(this.slowWords),
      () => dice.pick(this.counters),
    ];
    return resize(dice.pick(kinds)(), width, ZERO);
  }

  /** A word that moves with a counter. */
  private ramp(): Bus {
    const { cells, dice } = this;
    const from = dice.chance(45) ? this.ramp() : dice.pick(this.counters);
    const { length } = from;
    const small = constant(2 + dice.below(30), Math.max(length, 6));
    const wide = resize(from, small.length, ZERO);
    return dice.pick([
      () => from,
      () => from,
      () => cells.add(from, this.operand(length)),
      () => cells.subtract(from, this.operand(length)),
      () => cells.subtract(this.operand(length), from),
      () => cells[dice.pick(['multiply', 'divide', 'remainder'] as const)](wide, small),
      () => cells[dice.pick(['and', 'or', 'xor'] as const)](wide, constant(8 * dice.below(8), wide.length)),
      () => cells.not(from),
      () => concat(from.slice(0, 20), dice.pick(this.counters).slice(0, 12)),
      () => cells.xor(from, cells.mux(dice.pick(this.slowBits), [constant(0, length), this.operand(length)])),
      () => from.slice(dice.below(Math.min(length, 5))),
      () => from.slice(0, 4 + dice.below(5)),
      () => concat(constant(0, 1 + dice.below(3)), from.slice(0, 30)),
      () => concat(from.slice(0, 8), dice.pick(this.slowWords)),
      () => concat(dice.pick(this.slowBits), from.slice(Math.min(length - 1, 2 + dice.below(5))).slice(0, 6)),
      () => cells.mux(dice.pick([...this.bits, ...this.slowBits]), [from, this.operand(length)]),
    ])();
  }

  private bit(): Bus {
    const { cells, dice } = this;
    const compared = (kind: 'less' | 'equal') => {
      const ramp = this.ramp();
      const pair = [ramp, this.operand(ramp.length)];
      const [a, b] = dice.chance(50) ? pair : pair.reverse();
      return cells[kind](a, b);
    };
    const joined = () =>
      times(2 + dice.below(dice.pick([2, 12])), () => dice.pick([...this.bits, ...this.slowBits]));
    const bit = dice.pick([
      () => compared('less'),
      () => compared('less'),
      () => compared('equal'),
      () => [dice.pick(this.ramp())],
      () => cells.gate(dice.pick(['and', 'or', 'xor'] as const), joined(), dice.chance(30)),
      () => cells.and(compared('less'), compared('less'), dice.pick(this.slowBits)),
    ])();
    this.bits.push(bit);
    return bit;
  }

  private word(): Bus {
    const { cells, dice } = this;
    const byte = (bus: Bus) => resize(bus, 8, ZERO);
    const word = dice.pick([
      () => byte(this.ramp()),
      () => cells.read(this.rom, resize(this.ramp(), 4, ZERO)),
      () => cells.shiftRight(byte(dice.pick(this.slowWords)), this.ramp().slice(0, 3)),
      () => this.operand(8),
    ])();
    const other =
      dice.chance(70) && this.words.length > 0 ? dice.pick(this.words) : constant(dice.below(256), 8);
    return this.words[this.words.push(cells.mux(this.bit(), [other, word])) - 1];
  }

  private something() {
    const { cells, dice } = this;
    const timing = dice.pick(this.timings);
    const rarely = () => cells.and(dice.pick(this.ticks), dice.pick([...this.slowBits, ...this.bits]));
    const slowly = (width: number, next: (q: Bus) => Bus) =>
      this.register(width, timing, (q) => cells.mux(rarely(), [q, next(q)]));
    dice.pick([
      () => this.word(),
      () => this.bits.push(cells.is(concat(...times(4, () => this.bit())), 0)),
      () => {
        const noise = this.register(9, timing, (q) => concat(cells.not(cells.xor([q[8]], [q[4]])), q));
        this.words.push(cells.mux(this.bit(), [this.word(), noise.slice(1)]));
      },
      () => this.words.push(this.register(8, timing, () => this.word())),
      () => this.bits.push(this.register(1, timing, () => this.bit())),
      () => this.counters.push(this.register(10, timing, () => this.ramp())),
      () =>
        this.words.push(
          this.register(8, timing, (q) => cells.mux(this.bit(), [q, cells.xor(q, this.word())])),
        ),
      () => this.words.push(cells.latch({ d: this.word(), enable: this.bit() })),
      () => this.slowWords.push(slowly(8, (q) => cells.add(q, this.word()))),
      () => this.slowBits.push(slowly(1, (q) => cells.not(q))),
      () =>
        this.slowWords.push(this.register(4, { clock: dice.pick(this.ticks) }, (q) => this.counted(q, 1n))),
      () => cells.register({ ...timing, d: this.word(), set: rarely() }),
      () => {
        const address = this.word().slice(0, 4);
        cells.write(this.rom, { address, data: this.word(), enable: rarely(), clock: this.timings[0].clock });
      },
      () => {
        // Now and then this stores an X, which hands the run over in the middle of a stride.
        const floats = cells.and(rarely(), cells.is(dice.pick(this.slowWords), 9));
        if (dice.chance(20)) cells.register({ ...timing, d: cells.tristate(ONE, cells.not(floats)) });
      },
    ])();
  }
}

export function randomBoard(dice: Dice) {
  return new RandomBoard(dice).cells.finish().netlist;
}
