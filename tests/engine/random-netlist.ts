import { HIGH, LOW } from '../../src/base/bits.ts';
import { times } from '../../src/base/lists.ts';
import { periodOf } from '../../src/base/time.ts';
import { CellBuilder } from '../../src/netlist/builder.ts';
import { constant, ONE, ZERO } from '../../src/netlist/buses.ts';
import type { Bus } from '../../src/netlist/cells.ts';
import type { Dice } from './dice.ts';
import { randomLoop } from './random-loops.ts';

export interface NetlistFeatures {
  /** Derived clocks, asynchronous pins, latches and level-triggered writes. */
  rounds: boolean;
  /** Buses that may float or clash. */
  unknowns: boolean;
  /** Latches and flip-flops of gates, tangles of gates, and two-way buses. */
  loops?: boolean;
  /** Delays after most cells, and on some clocks. */
  timed?: boolean;
  /** Inputs in place of the clocks, as for a test table. */
  manualClocks?: boolean;
  /** The compiled engine is not to wait before it takes the run back. */
  returnsAtOnce?: boolean;
}

const WIDTHS = [1, 1, 1, 2, 3, 4, 7, 8, 16, 31, 32, 33, 48, 63, 64];

/** A netlist of every kind of cell. */
export function randomNetlist(
  dice: Dice,
  { rounds, unknowns, loops, timed, manualClocks }: NetlistFeatures,
  size = 40,
) {
  const cells = new CellBuilder({ timed, manualClocks });
  const slow = (out: Bus) =>
    timed && dice.chance(80) ? cells.delay(out, dice.pick([1000n, 2000n, 3500n])) : out;
  const pool: Bus[] = [];
  const width = () => dice.pick(WIDTHS);
  /** Whole words, slices, repeated bits and constants, joined. */
  const bus = (wanted: number): Bus => {
    const nets: number[] = [];
    while (nets.length < wanted) {
      const from = dice.chance(12) ? constant(dice.word(wanted), wanted) : dice.pick(pool);
      if (dice.chance(10)) nets.push(...times(1 + dice.below(wanted), () => from[0]));
      else nets.push(...from.slice(dice.chance(60) ? 0 : dice.below(from.length)));
    }
    return nets.slice(0, wanted);
  };
  const rarely = () => cells.is(bus(3), dice.below(8));

  const clocks = times(1 + dice.below(3), () =>
    cells.clock(periodOf(dice.pick(timed ? [1e6, 1e6, 2e6, 25e4, 3e6] : [1e6, 2e6, 3e6, 7e4, 25.175e5]))),
  );
  if (dice.chance(timed ? 5 : 25)) pool.push(clocks[0]);
  for (let count = 0; count < 3; count++) pool.push(cells.input(dice.bits(width())));
  const stored = times(3 + dice.below(8), () => cells.wire(width()));
  const counter = cells.wire(9);
  cells.drive(counter, slow(cells.register({ d: cells.add(counter, constant(1, 9)), clock: clocks[0] })));
  pool.push(...stored, counter, counter.slice(5));
  const memories = times(dice.below(3), () => {
    const [addressWidth, wordWidth] = [1 + dice.below(4), width()];
    const init = BigUint64Array.from(times(dice.below(2 ** addressWidth), () => dice.word(wordWidth)));
    return { addressWidth, wordWidth, index: cells.memory(addressWidth, wordWidth, init) };
  });

  const sharedBus = (w: number) => {
    const wire = cells.wire(w);
    const select = timed && dice.chance(70) ? dice.pick([counter.slice(0, 2), counter.slice(6, 8)]) : bus(2);
    const isPulled = dice.chance(50);
    for (let driver = 0; driver < (isPulled || unknowns ? 3 : 4); driver++) {
      const enable = unknowns && dice.chance(20) ? cells.is(bus(5), 9) : cells.is(select, driver);
      const driven = cells.tristate(bus(w), enable);
      cells.drive(wire, timed && dice.chance(90) ? cells.delay(driven, 1000n) : driven);
    }
    if (isPulled) cells.pull(wire, dice.pick([LOW, HIGH] as const));
    return wire;
  };
  const seemingLoop = (w: number) => {
    const wire = cells.wire(w);
    const shifted = [...bus(1), ...wire.slice(0, -1)];
    cells.drive(
      wire,
      dice.pick([
        () => cells.xor(shifted, bus(w)),
        () => cells.add(shifted, bus(w)),
        () => cells.mux(bus(1), [shifted, bus(w)]),
      ])(),
    );
    return wire;
  };
  const makers: ((w: number) => Bus)[] = [
    (w) =>
      cells.gate(
        dice.pick(['and', 'or', 'xor']),
        times(1 + dice.below(3), () => bus(w)),
        dice.chance(50),
      ),
    () =>
      cells.gate(
        dice.pick(['and', 'or']),
        times(1 + dice.below(3), () => bus(1)),
        dice.chance(50),
      ),
    (w) => cells[dice.pick(['add', 'subtract'] as const)](bus(w), bus(w), dice.chance(50) ? ZERO : bus(1)),
    (w) => cells[dice.pick(['multiply', 'divide', 'remainder'] as const)](bus(w), bus(w)),
    (w) => cells[dice.pick(['equal', 'less'] as const)](bus(w), bus(w)),
    (w) =>
      cells[dice.pick(['shiftLeft', 'shiftRight'] as const)](
        bus(w),
        bus(dice.pick([1, 3, 5, 6, 7, 40])),
        bus(1),
      ),
    (w) =>
      cells.mux(
        bus(1 + dice.below(3)),
        times(1 + dice.below(8), () => bus(w)),
      ),
    (w) => cells.mux(bus(1), [bus(w), bus(w)]),
    (w) =>
      cells.mux(
        bus(3),
        times(7, () => constant(dice.word(w), w)),
      ),
    (w) => cells.source(dice.bits(w)),
    (w) => cells.isHigh(cells.tristate(bus(w), bus(1))),
    (w) => (dice.chance(30) ? sharedBus(w) : bus(w)),
    (w) => (dice.chance(15) ? seemingLoop(Math.min(w, 5)) : bus(w)),
    (w) => {
      const memory = dice.pick([...memories, undefined]);
      return memory ? cells.read(memory.index, bus(memory.addressWidth)) : bus(w);
    },
  ];
  /** In a timed circuit, most pins whose timing matters change seldom, so that compiled code gets its turn. */
  const calm = () => (timed && dice.chance(90) ? [dice.pick(counter.slice(5))] : bus(1));
  if (unknowns) makers.push((w) => cells.tristate(bus(w), cells.not(rarely())));
  if (loops) makers.push(...times(2, () => () => randomLoop(dice, cells, slow, calm, clocks[0], unknowns)));
  for (let count = 0; count < size; count++) pool.push(slow(dice.pick(makers)(width())));

  const late = timed ? slow(cells.register({ d: bus(2), clock: clocks[0], edge: 'falling' })) : [];
  const gated = (from: Bus): Bus => {
    const side = slow(dice.chance(60) ? cells.xor([late[0]], [late[1]]) : calm());
    const out = slow(
      dice.chance(15)
        ? cells.mux(side, [from, calm()])
        : cells.gate(dice.pick(['and', 'and', 'or']), [from, side], dice.chance(20)),
    );
    return dice.chance(20) ? gated(out) : out;
  };
  const clock = () => {
    if (timed && dice.chance(10)) return gated(clocks[0]);
    if (timed)
      return rounds && dice.chance(20)
        ? calm()
        : dice.chance(10)
          ? slow(cells.not(dice.pick(clocks)))
          : dice.pick(clocks);
    if (!rounds || dice.chance(55)) return dice.chance(20) ? cells.not(dice.pick(clocks)) : dice.pick(clocks);
    return dice.chance(40) ? cells.and(dice.pick(clocks), bus(1)) : bus(1);
  };
  const enable = () => dice.pick([() => ONE, () => bus(1), rarely])();
  // Some registers are the pieces of one counter.
  const pieces = stored.filter(({ length }) => length <= 16 && dice.chance(60)).slice(0, 4);
  const whole = dice.chance(30) ? pieces.flat().reverse() : pieces.flat();
  const [sum, sharedClock] = [whole.length > 0 ? cells.add(whole, bus(whole.length)) : [], clock()];
  const counted = (wire: Bus) =>
    cells.mux(bus(1), [wire.map((net) => sum[whole.indexOf(net)]), dice.pick([wire, bus(wire.length)])]);
  for (const wire of stored) {
    const w = wire.length;
    const isPiece = pieces.includes(wire);
    const starting = () => cells.and(cells.latch({ d: ZERO, init: 1n }), clocks[0], bus(1));
    const pulse = () => (timed ? cells.and(calm(), calm()) : rarely())[0];
    const force = () =>
      rounds && dice.chance(30)
        ? cells.and(times(w, pulse).slice(0, dice.pick([1, w])))
        : (rounds || timed) && dice.chance(3)
          ? starting()
          : ZERO;
    const isSpare = rounds && unknowns && dice.chance(10);
    const open = (pin: Bus) => (isSpare && dice.chance(75) ? cells.wire(1) : pin);
    const data = isPiece ? counted(wire) : bus(w);
    const options = {
      d: timed && dice.chance(60) ? cells.delay(data, 9000n) : data,
      init: dice.word(w),
      set: open(force()),
      reset: open(force()),
    };
    cells.drive(
      wire,
      slow(
        rounds && dice.chance(timed ? 3 : 15)
          ? cells.latch({ ...options, enable: rarely() })
          : cells.register({
              ...options,
              enable: enable(),
              clock: isPiece ? sharedClock : open(clock()),
              edge: isPiece ? 'rising' : dice.pick(['rising', 'rising', 'falling']),
            }),
      ),
    );
  }
  for (const { index, addressWidth, wordWidth } of memories) {
    for (let port = dice.below(3); port > 0; port--) {
      const trigger =
        rounds && dice.chance(timed ? 3 : 25) ? 'level' : dice.pick(['rising', 'rising', 'falling'] as const);
      const pins = { address: bus(addressWidth), data: bus(wordWidth), clock: clock() };
      cells.write(index, { ...pins, enable: trigger === 'level' ? rarely() : enable(), trigger });
    }
  }
  if (!manualClocks || dice.chance(20)) cells.sample('taken', bus(1 + dice.below(32)), clock(), enable());
  // Floating nets, and logic on them, that only a display would see.
  cells.and(cells.tristate(bus(4), bus(1)), bus(4));
  cells.not(cells.wire(2));
  return cells.finish().netlist;
}
