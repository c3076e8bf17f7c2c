import { expect, test } from 'vitest';
import { Simulation } from '../../src/simulation/simulation.ts';
import { EightStateRules } from './rules/blackjack.ts';
import { shipped, whims } from './support.ts';

const circuit = shipped('blackjack-fsm');

function seen(sim: Simulation) {
  const [request_card, win, lost] = ['request_card', 'win', 'lost'].map((id) => sim.lit(id));
  return { state: sim.get('state'), total: sim.get('total'), request_card, win, lost };
}

test.each(['event', 'auto'] as const)(
  'on the %s engine, 400 hands follow the state table on falling edges only',
  async (engine) => {
    const pick = whims(`eight states ${engine}`);
    const sim = await Simulation.start(circuit, { engine });
    const rules = new EightStateRules();
    const moves = new Set<string>();
    for (let hands = 0; hands < 400;) {
      const [offered, card] = [pick(2), pick(4) ? 1 + pick(15) : 1];
      const from = rules.seen.state;
      sim.set('card_rdy', offered);
      sim.set('card_value', card);
      sim.run('5ms');
      expect(seen(sim)).toEqual(rules.seen);
      sim.run('5ms');
      rules.fall(offered === 1, card);
      expect(seen(sim)).toEqual(rules.seen);
      moves.add(`${from} ${rules.seen.state}`);
      if (from === 0) hands++;
    }
    expect(moves.size).toBe(15);
    expect(sim.problems).toEqual([]);
  },
);

test('3, 4, 5, ace, 8 wins by counting the ace as 1', async () => {
  const sim = await Simulation.start(circuit);
  const totals = new Set();
  for (const card of [3, 4, 5, 1, 8]) {
    sim.set('card_value', card);
    for (let clock = 0; clock < 12; clock++) {
      sim.set('card_rdy', clock < 3 ? 1 : 0);
      sim.tick();
      totals.add(sim.get('total'));
    }
  }
  expect([...totals]).toEqual([0, 3, 7, 12, 23, 13, 21]);
  expect(seen(sim)).toMatchObject({ win: true, lost: false });
});
