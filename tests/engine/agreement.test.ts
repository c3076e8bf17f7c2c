import { describe, expect, test } from 'vitest';
import { COUNT, histories } from './exercise.ts';

describe('both engines give the same value on every net at every step', { timeout: 600_000 }, () => {
  test('of synchronous circuits with several clocks, which never need the event engine', () => {
    expect(new Set(histories({ rounds: false, unknowns: false }))).toEqual(new Set(['compiled']));
  });

  test('with derived clocks, asynchronous pins and latches', () => {
    const compiled = histories({ rounds: true, unknowns: false }).filter((kinds) => kinds === 'compiled');
    expect(compiled.length).toBeGreaterThan(COUNT / 2);
  });

  test('across a hand-over in mid-run', () => {
    const handedOver = histories({ rounds: true, unknowns: true }).filter((kinds) => kinds.includes('event'));
    expect(handedOver.length).toBeGreaterThan(COUNT / 10);
  });

  test.for([
    ['with X and Z in storage and memories', { rounds: false, unknowns: true }],
    ['with X and Z on clocks, latches and asynchronous pins too', { rounds: true, unknowns: true }],
    ['with loops of gates and two-way buses', { rounds: true, unknowns: false, loops: true }],
    ['with X and Z in loops of gates', { rounds: false, unknowns: true, loops: true }],
    ['of timed circuits, also between edges', { rounds: false, unknowns: false, timed: true }],
    [
      'of timed circuits whose clocks are inputs',
      { rounds: false, unknowns: false, timed: true, manualClocks: true },
    ],
  ] as const)('%s', ([, features]) => {
    const runs = histories({ ...features, returnsAtOnce: true }, 14);
    expect(runs.filter((kinds) => kinds.includes('compiled')).length).toBeGreaterThan(COUNT / 3);
  });

  test('of timed circuits with all of these, of which most can never be compiled', () => {
    const runs = histories(
      { rounds: true, unknowns: true, loops: true, timed: true, returnsAtOnce: true },
      14,
    );
    expect(runs.filter((kinds) => kinds.includes('compiled')).length).toBeGreaterThan(COUNT / 4);
  });
});
