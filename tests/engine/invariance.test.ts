import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { circuitOf, input, part } from '../support/circuits.ts';
import { CIRCUITS, Dice } from './dice.ts';
import { randomParts, randomStimuli, waveform, WIDTH } from './random-circuit.ts';

const forRandomDice = (check: (dice: Dice) => Promise<void>) =>
  fc.assert(
    fc.asyncProperty(fc.noShrink(fc.noBias(fc.integer())), (seed) => check(new Dice(seed))),
    { numRuns: CIRCUITS },
  );

describe.each([
  ['event', 'ideal'],
  ['event', 'timed'],
  ['compiled', 'ideal'],
] as const)('on the %s engine, in %s timing', { timeout: 600_000 }, (engine, timing) => {
  test('the order of the parts in the file changes no waveform', () =>
    forRandomDice(async (dice) => {
      const { sources, parts, nets } = randomParts(dice, { loops: engine === 'event', derivedClocks: true });
      const all = [...sources, ...parts, part('Dice', 'random', { clk: 'clk', out: 'luck' }, { width: 8 })];
      const shuffled = all
        .map((each) => ({ each, place: dice.below(1e9) }))
        .sort((a, b) => a.place - b.place)
        .map(({ each }) => each);
      const stimuli = randomStimuli(dice, 10);
      const run = (order: object[]) =>
        waveform(circuitOf(order, {}, { timing }), [...nets, 'luck'], stimuli, { engine });
      expect(await run(shuffled)).toEqual(await run(all));
    }));

  test('wrapping any piece in a subcircuit changes no waveform', () =>
    forRandomDice(async (dice) => {
      const { sources, parts, nets } = randomParts(dice, { derivedClocks: true });
      const inside = parts.filter(() => dice.chance(50));
      const ports = [input('clk'), ...nets.map((net) => input(net, WIDTH))];
      const wrapper = part('Box', 'subcircuit', Object.fromEntries(ports.map(({ id }) => [id, id])), {
        sheet: 'box',
      });
      const outside = [...sources, wrapper, ...parts.filter((each) => !inside.includes(each))];
      const stimuli = randomStimuli(dice, 10);
      const wrapped = circuitOf(outside, { box: [...ports, ...inside] }, { timing });
      const flat = circuitOf([...sources, ...parts], {}, { timing });
      expect(await waveform(wrapped, nets, stimuli, { engine })).toEqual(
        await waveform(flat, nets, stimuli, { engine }),
      );
    }));
});
