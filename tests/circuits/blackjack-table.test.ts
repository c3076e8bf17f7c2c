import { expect, test } from 'vitest';
import { times } from '../../src/base/lists.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { handSum, tableResult } from './rules/blackjack.ts';
import { CHI_SQUARE_LIMIT, chiSquare, SEED, shipped, spelled, whims } from './support.ts';

const circuit = shipped('blackjack-table');
const RESULTS = ['WIN', 'LOSE', 'TIE'];

/** Runs the table clock by clock, and notes each card that it gives out. */
class Table {
  player: number[] = [];
  dealer: number[] = [];
  order = '';

  constructor(readonly sim: Simulation) {}

  static async start(seed = SEED) {
    return new Table(await Simulation.start(circuit, { seed }));
  }

  get ready() {
    return this.sim.lit('ready');
  }

  get results() {
    return RESULTS.filter((id) => this.sim.lit(id));
  }

  run(clocks: number) {
    for (let clock = 0; clock < clocks; clock++) {
      this.sim.tick();
      if (!this.sim.get('dealt')) continue;
      const toDealer = this.sim.get('to_dealer');
      (toDealer ? this.dealer : this.player).push(Number(this.sim.get('card')));
      this.order += toDealer ? 'D' : 'P';
    }
  }

  press(buttons: string[], clocks = 2) {
    for (const id of buttons) this.sim.set(id, 1);
    this.run(clocks);
    for (const id of buttons) this.sim.set(id, 0);
    this.run(1);
  }

  reset() {
    this.sim.set('RESET', 1);
    this.sim.tick();
    this.sim.set('RESET', 0);
    [this.player, this.dealer, this.order] = [[], [], ''];
  }

  /** Until it waits for the player or has a result; no card may take over half a second. */
  settle() {
    for (let quiet = 0; !this.ready && this.results.length === 0;) {
      const before = this.order;
      this.run(20);
      quiet = this.order === before ? quiet + 20 : 0;
      if (quiet >= 480) throw new Error(`No card came after ${this.order}`);
    }
  }

  sum(who: 'player' | 'dealer') {
    return spelled(this.sim, `${who}_tens`, `${who}_ones`).trim();
  }
}

test('300 games agree with the rules, no card comes twice, and the draw is fair', async () => {
  const pick = whims('blackjack');
  const table = await Table.start();
  const drawn = times(52, () => 0);
  const deals = new Set<string>();
  const outcomes = new Set<string>();
  for (let game = 0; game < 300; game++) {
    table.run(pick(300));
    if (!table.ready) table.press([['HIT', 'STAY'][pick(2)]]);
    table.settle();
    expect(table.order).toBe('PDPD');

    const standsOn = 12 + pick(11);
    while (table.ready && handSum(table.player) < standsOn) {
      expect([table.sum('player'), table.sum('dealer')]).toEqual([String(handSum(table.player)), '']);
      const before = table.order;
      table.press(['HIT'], pick(10) ? 2 : 700);
      table.settle();
      expect(table.order).toBe(`${before}P`);
    }
    const bust = handSum(table.player) > 21;
    expect(table.ready).toBe(!bust);
    table.press(['STAY']);
    table.settle();
    if (pick(10) === 0) table.press(['HIT'], 600);

    const { player, dealer } = table;
    if (bust) expect(dealer).toHaveLength(2);
    else expect(handSum(dealer)).toBeGreaterThanOrEqual(17);
    for (let count = 2; count < dealer.length; count++)
      expect(handSum(dealer.slice(0, count))).toBeLessThan(17);
    expect(table.results).toEqual([tableResult(player, dealer)]);
    expect([table.sum('player'), table.sum('dealer')]).toEqual([player, dealer].map(handSum).map(String));
    expect(table.ready).toBe(false);

    const cards = [...player, ...dealer];
    expect(new Set(cards).size).toBe(cards.length);
    for (const card of [...player.slice(0, 2), ...dealer.slice(0, 2)]) drawn[card]++;
    deals.add(cards.join());
    outcomes.add(`${table.results}${bust ? ' bust' : ''}`);
    table.reset();
  }
  expect(drawn).toHaveLength(52);
  expect(chiSquare(drawn)).toBeLessThan(CHI_SQUARE_LIMIT[51]);
  expect(deals.size).toBe(300);
  expect([...outcomes].sort()).toEqual(['LOSE', 'LOSE bust', 'TIE', 'WIN']);
  expect(table.sim.problems).toEqual([]);
});

test('HIT and STAY together do nothing, whichever is let go first', async () => {
  const table = await Table.start();
  table.settle();
  for (const last of ['HIT', 'STAY']) {
    table.sim.set(last, 1);
    table.press(['HIT', 'STAY'].filter((id) => id !== last));
    table.press([last], 600);
    expect([table.order, table.ready]).toEqual(['PDPD', true]);
  }
});

test.each(['HIT', 'STAY'])('%s held since the deal does nothing', async (button) => {
  const table = await Table.start();
  table.press([button], 3000);
  expect([table.order, table.ready]).toEqual(['PDPD', true]);
});

test('RESET waits for the clock, works on any clock of a deal, and holds the table', async () => {
  const table = await Table.start();
  table.settle();
  table.sim.set('RESET', 1);
  expect(table.ready).toBe(true);
  table.run(1000);
  expect([table.order, table.ready, table.sum('player')]).toEqual(['PDPD', false, '0']);

  table.reset();
  let firstCard = 0;
  for (; !table.order; firstCard++) table.run(1);
  for (let clocks = firstCard - 4; clocks < firstCard + 12; clocks++) {
    table.reset();
    table.run(clocks);
    table.reset();
    expect([table.sim.get('dealt'), table.sum('player')]).toEqual([0, '0']);
    table.settle();
    expect([table.order, table.sum('player')]).toEqual(['PDPD', String(handSum(table.player))]);
  }
});
