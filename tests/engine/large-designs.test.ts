import { afterEach, expect, test, vi } from 'vitest';
import { times } from '../../src/base/lists.ts';
import { wholeTime } from '../../src/base/time.ts';
import { Core } from '../../src/engine/compiled/core.ts';
import { Slots } from '../../src/engine/compiled/generate/slots.ts';
import { CellBuilder } from '../../src/netlist/builder.ts';
import { concat, constant, resize } from '../../src/netlist/buses.ts';
import type { Bus } from '../../src/netlist/cells.ts';
import { CIRCUITS, Dice, FIRST_SEED } from './dice.ts';
import { Lockstep } from './lockstep.ts';

const PERIOD = 2_000_000n;
const COUNT = Math.ceil(CIRCUITS / 2);

afterEach(() => void vi.restoreAllMocks());

/** Builds a circuit on one clock, and runs it on both engines while its inputs and storage are changed. */
function agree(seed: number, build: (cells: CellBuilder, clock: Bus, dice: Dice) => void) {
  const [cells, dice] = [new CellBuilder(), new Dice(FIRST_SEED + seed)];
  build(cells, cells.clock(wholeTime(PERIOD)), dice);
  const { netlist } = cells.finish();
  const both = new Lockstep(netlist, 1);
  const saved = both.reference.engine.save();
  const stored = [...netlist.cells.entries()].filter(
    ([, { kind }]) => kind === 'input' || kind === 'register',
  );
  for (let step = 0; step < 30; step++) {
    const until = both.time + BigInt(dice.below(Number(PERIOD) * (step < 15 ? 8 : 80)));
    both.step(`advance circuit ${seed}`, (engine) => engine.advance(until));
    const [cell, { out }] = dice.pick(stored);
    const bits = dice.bits(out.length);
    both.step(`write in circuit ${seed}`, (engine) => (engine.write(cell, bits), engine.settle()));
    if (step === 12) both.step('restore', (engine) => engine.restore(saved));
    if (step === 10) both.watch('a gate', dice.pick(netlist.cells).out, 'instant');
  }
}

function gates(cells: CellBuilder, clock: Bus, dice: Dice) {
  const stored = times(40, () => cells.wire(1));
  const bits = [...stored, ...times(4, () => cells.input(dice.bits(1)))];
  const near = () => (dice.chance(30) ? dice.pick(stored) : dice.pick(bits.slice(-12)));
  for (let count = 0; count < 300; count++) {
    const kind = dice.pick(['and', 'or', 'xor'] as const);
    if (dice.chance(3)) bits.push(cells.less(concat(near(), near()), concat(near(), near())));
    else bits.push(cells.gate(kind, times(1 + dice.below(3), near), dice.chance(50)));
  }
  stored.forEach((q, index) => {
    const d = cells.xor(dice.pick(bits), stored.at(index - 1) as Bus);
    cells.drive(q, cells.register({ d, clock, init: dice.word(1) }));
  });
}

test('gates that are mapped anew give the same values with fewer operators', () => {
  const { considerMapping } = Core.prototype;
  const savings: number[] = [];
  vi.spyOn(Core.prototype, 'considerMapping').mockImplementation(function (this: Core<never>) {
    const before = this.instantCost;
    considerMapping.call(this, Infinity);
    savings.push(before - this.instantCost);
  });

  times(COUNT, (seed) => agree(seed, gates));
  expect(savings.filter((saving) => saving > 0)).toHaveLength(COUNT);
});

/** Registers with one write port, read by a multiplexer, a tree of two-way ones, and a chain of comparisons. */
function registerArray(cells: CellBuilder, clock: Bus, dice: Dice) {
  const [bits, width] = [4 + dice.below(3), dice.pick([1, 8, 32, 40])];
  const noise = cells.wire(24);
  const scrambled = cells.add(cells.multiply(noise, constant(0x1234d, 24)), cells.input(dice.bits(24)));
  cells.drive(noise, cells.register({ d: scrambled, clock, init: 1n }));
  const address = (length = bits) => noise.slice(dice.below(8) + 8).slice(0, length);
  const [written, data] = [address(bits + 1), resize(concat(noise.slice(5), noise), width)];
  const words = times(2 ** bits - dice.below(4), (index) =>
    dice.chance(10)
      ? constant(dice.word(width), width)
      : cells.register({ d: data, clock, enable: cells.is(written, index), init: dice.word(width) }),
  );
  const tree = address().reduce(
    (row, bit) =>
      times(Math.ceil(row.length / 2), (at) => cells.mux([bit], [row[2 * at], row[2 * at + 1] ?? row[0]])),
    words,
  );
  const subject = address(bits + dice.below(3));
  const chain = words.reduce((rest, word) =>
    cells.mux(cells.is(subject, dice.below(2 ** bits)), [rest, word]),
  );
  for (const read of [cells.mux(address(), words), tree[0], chain])
    cells.sample('read', resize(cells.register({ d: read, clock }).slice(-8), 8), clock);
}

test('arrays of registers are read as memories are, and give the same values', () => {
  const tables = vi.spyOn(Slots.prototype, 'tableOf');
  times(COUNT, (seed) => agree(seed, registerArray));
  expect(tables.mock.calls.length).toBeGreaterThan(3 * COUNT);
});
