import { expect, onTestFinished, test, vi } from 'vitest';
import { times } from '../../src/base/lists.ts';
import { Core } from '../../src/engine/compiled/core.ts';
import { SplitCounters } from '../../src/engine/compiled/model/split-counters.ts';
import { Leap } from '../../src/engine/compiled/stride/leap.ts';
import { CIRCUITS, Dice, FIRST_SEED } from './dice.ts';
import { Lockstep } from './lockstep.ts';
import { BOARD_PERIOD, randomBoard } from './random-board.ts';

const COUNT = Math.ceil(CIRCUITS / 2);

/** Counts bursts, and the instants that are leapt over. Leaps are made to seem free, so that none is given up. */
function countLeaps() {
  const count = { leapt: 0, bursts: 0 };
  let takeBursts = () => 0;
  const { burst } = Leap.prototype;
  onTestFinished(() => void Object.assign(Leap.prototype, { burst }));
  Leap.prototype.burst = function (code, ...rest) {
    const { heap } = this.model;
    const counter = heap.allocate();
    code.update(counter, 'add', 1);
    takeBursts = () => {
      const bursts = heap.get(counter);
      heap.set(counter, 0);
      return bursts;
    };
    return burst.call(this, code, ...rest);
  };
  const { run, takeCosts } = Core.prototype;
  onTestFinished(() => void Object.assign(Core.prototype, { run, takeCosts }));
  Core.prototype.run = function (batch) {
    const begun = run.call(this, batch);
    if (batch.stride) count.leapt += begun;
    if (batch.stride && this.stride?.burst) count.bursts += takeBursts();
    return begun;
  };
  Core.prototype.takeCosts = function () {
    const { stepped } = takeCosts.call(this);
    count.leapt -= stepped;
    return { stepped, leaps: 0 };
  };
  return count;
}

/** Stops at any picosecond, to change inputs and storage, to watch, and to go back. */
function exercise(dice: Dice) {
  const netlist = randomBoard(dice);
  const both = new Lockstep(netlist, 1);
  const cellsOf = (...kinds: string[]) =>
    [...netlist.cells.keys()].filter((index) => kinds.includes(netlist.cells[index].kind));
  const [reset, ...inputs] = cellsOf('input');
  const write = (cell: number, bits = dice.bits(netlist.cells[cell].out.length)) =>
    both.step(`write ${cell}`, (engine) => (engine.write(cell, bits), engine.settle()));
  const advance = (cycles: number) => {
    const until = both.time + BigInt(dice.below(cycles * Number(BOARD_PERIOD)));
    both.step('advance', (engine) => engine.advance(until));
  };
  let saved = both.compiled.engine.save();
  let unwatch = () => {};
  const moves: [weight: number, move: () => void][] = [
    [8, () => write(dice.pick(inputs))],
    [1, () => (write(reset, '1'), advance(30), write(reset, '0'))],
    [2, () => write(dice.pick(cellsOf('register')))],
    [
      1,
      () =>
        both.step('write a word', (engine) => (engine.writeWord(0, 1, both.time % 251n), engine.settle())),
    ],
    [2, () => (saved = dice.pick([both.compiled, both.reference]).engine.save())],
    [1, () => both.step('restore', (engine) => engine.restore(saved))],
    [6, () => advance(3)],
    [
      1,
      () => {
        unwatch();
        const { out } = netlist.cells[dice.pick(cellsOf('register', 'less', 'equal', 'and'))];
        const [bus, grain] = [out.slice(dice.below(out.length)), dice.pick(['instant', 'round'] as const)];
        unwatch = both.watch(`${grain} ${bus} ${dice.below(1e6)}`, bus, grain, dice.chance(15));
      },
    ],
  ];
  const bag = moves.flatMap(([weight, move]) => Array<() => void>(weight).fill(move));
  // Enough cycles for the compiled engine to learn the circuit's rhythm.
  both.step('advance', (engine) => engine.advance(2500n * BOARD_PERIOD));
  for (let step = 0; step < 30; step++) {
    advance(dice.pick([100, 400, 1500]));
    dice.pick(bag)();
  }
}

test('strides give every net, sample and watcher what the event engine gives', { timeout: 600_000 }, () => {
  const count = countLeaps();
  const joining = vi.spyOn(SplitCounters.prototype, 'nextOf');
  onTestFinished(() => joining.mockRestore());
  const counts = times(COUNT, (index) => {
    count.leapt = count.bursts = 0;
    joining.mockClear();
    try {
      exercise(new Dice(FIRST_SEED + index));
    } catch (error) {
      (error as Error).message += ` (circuit ${index})`;
      throw error;
    }
    return { ...count, joined: joining.mock.calls.length };
  });
  expect(counts.filter(({ leapt }) => leapt > 2000).length).toBeGreaterThan(COUNT / 3);
  expect(counts.filter(({ bursts }) => bursts > 10).length).toBeGreaterThan(COUNT / 5);
  expect(counts.filter(({ joined }) => joined > 0).length).toBeGreaterThan(COUNT / 5);
});
