import { expect, test } from 'vitest';
import { times } from '../../src/base/lists.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { codeOf, pegsOf, score } from './rules/mastermind.ts';
import { glyph, press, shipped, whims } from './support.ts';

const circuit = shipped('mastermind');

/** Waits until the eye has forgotten what was there before. */
function display(sim: Simulation) {
  sim.run('25ms');
  return times(4, (digit) => glyph(sim.segments('display', digit))).join('');
}

function setGuess(sim: Simulation, guess: number) {
  for (let bit = 0; bit < 12; bit++) sim.set(`sw_${bit}`, (guess >> bit) & 1);
}

function submit(sim: Simulation, guess: number) {
  setGuess(sim, guess);
  press(sim, 'Submit', '1ms');
}

test('200 games agree with both scoring rules', async () => {
  const pick = whims('mastermind');
  const sim = await Simulation.start(circuit);
  const endings = new Set<string>();
  for (let game = 0; game < 200; game++) {
    const classic = pick(2);
    sim.set('Classic', classic);
    expect(display(sim)).toBe(' 900');
    sim.tick(1 + pick(40));
    const secret = Number(sim.get('secret'));
    const luckyTurn = pick(14);
    for (let turnsLeft = 8; turnsLeft >= 0; turnsLeft--) {
      // Colours taken from the secret make the repeats on which the two rules differ.
      const pegs = times(4, () => (pick(4) ? pegsOf(secret)[pick(4)] : pick(8)));
      const guess = turnsLeft === luckyTurn ? secret : codeOf(pegs);
      submit(sim, guess);
      setGuess(sim, pick(4096));
      const [placed, misplaced] = score(secret, guess, classic === 1);
      const shown = placed === 4 ? '  66' : turnsLeft === 0 ? '  60' : ` ${turnsLeft}${placed}${misplaced}`;
      expect(display(sim)).toBe(shown);
      expect(sim.get('secret')).toBe(secret);
      if (shown.startsWith('  ')) {
        endings.add(`${shown.trim()} with ${turnsLeft} left`);
        submit(sim, secret ^ (placed === 4 ? 1 : 0));
        expect(display(sim)).toBe(shown);
        break;
      }
      if (pick(30) === 0) break;
    }
    press(sim, 'Reset', '1ms');
  }
  expect([...endings]).toEqual(
    expect.arrayContaining(['66 with 0 left', '66 with 8 left', '60 with 0 left']),
  );
  expect(sim.problems).toEqual([]);
});

test.each([
  [0, ' 813'],
  [1, ' 810'],
])('with Classic at %i, secret 1 2 3 4 against 1 1 1 1 shows "%s"', async (classic, shown) => {
  const sim = await Simulation.start(circuit);
  sim.set('Classic', classic);
  for (let clock = 0; clock < 4095 && sim.get('secret') !== codeOf([1, 2, 3, 4]); clock++) sim.tick();
  submit(sim, codeOf([1, 1, 1, 1]));
  expect(display(sim)).toBe(shown);
});

test('the shift register starts at 1 and passes all 4,095 values, whatever Reset does', async () => {
  const sim = await Simulation.start(circuit);
  const values = times(4096, (clock) => {
    const value = sim.get('lfsr');
    expect(sim.get('secret')).toBe(value);
    sim.set('Reset', clock % 7 === 0 ? 1 : 0);
    sim.tick();
    return value;
  });
  expect([values[0], values[4095], new Set(values).size, values.includes(0)]).toEqual([1, 1, 4095, false]);
});

test('the driver lights one digit at a time, each for ten clocks', async () => {
  const sim = await Simulation.start(circuit);
  const anodes = times(80, () => {
    const bits = sim.bits('anodes');
    sim.tick();
    return bits;
  });
  expect(anodes).toEqual(times(80, (clock) => ['1110', '1101', '1011', '0111'][Math.floor(clock / 10) % 4]));
});

test('a held Submit costs one turn and gives nothing away, and Reset ends it', async () => {
  const sim = await Simulation.start(circuit);
  sim.set('Submit', 1);
  sim.tick(2);
  setGuess(sim, Number(sim.get('secret')));
  expect(display(sim)).toBe(' 900');
  sim.set('Submit', 0);
  press(sim, 'Reset', '1ms');
  expect(display(sim)).toBe(' 900');
  expect(sim.get('secret')).toBe(sim.get('lfsr'));
});

test('each LED follows its switch', async () => {
  const sim = await Simulation.start(circuit);
  for (let bit = 0; bit < 12; bit++) {
    setGuess(sim, 1 << bit);
    expect(times(12, (led) => sim.lit(`led_${led}`))).toEqual(times(12, (led) => led === bit));
  }
});
