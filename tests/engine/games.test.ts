import { expect, test } from 'vitest';
import { floorTime, MILLISECOND, scaleTime } from '../../src/base/time.ts';
import { elaborate } from '../../src/elaborate/elaborate.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { Session } from '../../src/simulation/session.ts';
import { shipped } from '../circuits/support.ts';
import { Dice, FIRST_SEED } from './dice.ts';
import { Lockstep } from './lockstep.ts';

/** Edge by edge, with a control changed now and then. */
function play(both: Lockstep, edges: number, edgesAMove: number) {
  const dice = new Dice(FIRST_SEED);
  const { cells } = both.netlist;
  const controls = [...cells.keys()].filter(
    (index) => cells[index].kind === 'input' && !/reset|keyboard/i.test(cells[index].origin.id),
  );
  for (let edge = 0; edge < edges; edge++) {
    if (edge % edgesAMove === 0) {
      const cell = dice.pick(controls);
      const bits = dice.bits(cells[cell].out.length);
      both.step(`set ${cells[cell].origin.id}`, (engine) => (engine.write(cell, bits), engine.settle()));
    }
    const next = both.reference.engine.nextEventTime()!;
    both.step('edge', (engine) => engine.advance(next));
  }
}

test.each(['ludo', 'blackjack-table', 'blackjack-fsm', 'mastermind'])(
  'both engines give every net of %s the same value at every edge',
  (name) => {
    const both = new Lockstep(elaborate(shipped(name)).netlist, 1);
    play(both, 1500, 12);
    expect(both.compiled.engine.kind).toBe('compiled');
  },
  120_000,
);

test('both engines give every net of Pac-Man the same value, from power-on and in play', async () => {
  const session = await Session.start(shipped('pacman'));
  const both = new Lockstep(session.design.netlist, 8);
  play(both, 300, 50);

  session.apply({ kind: 'set', path: ['left'], bits: '1' });
  session.advance(650n * MILLISECOND);
  const inPlay = session.engine.save();
  both.step('restore', (engine) => engine.restore(inPlay));
  // A line at a time through a whole frame, so that the movers take their turn; then edge by edge.
  const line = floorTime(scaleTime(session.fastestPeriod!, 800n));
  for (let count = 1n; count <= 530n; count++)
    both.step('line', (engine) => engine.advance(inPlay.time + count * line));
  play(both, 300, 50);
  expect(both.compiled.engine.kind).toBe('compiled');
}, 240_000);

test('auto compiles Pac-Man at once, and Ludo when it is run hard', async () => {
  expect((await Simulation.start(shipped('pacman'))).engine).toBe('compiled');
  const ludo = await Simulation.start(shipped('ludo'));
  ludo.run('1s');
  expect(ludo.engine).toBe('event');
  ludo.run('600s');
  expect(ludo.engine).toBe('compiled');
}, 60_000);
