import { expect, test, vi } from 'vitest';
import { numberOf } from '../../src/base/bits.ts';
import { times } from '../../src/base/lists.ts';
import { CompiledSweep } from '../../src/engine/compiled/sweep.ts';
import { busNamed, setting } from '../../src/simulation/names.ts';
import { Session } from '../../src/simulation/session.ts';
import { casesOf } from '../../src/testing/cases.ts';
import { runCase } from '../../src/testing/run.ts';
import { circuitOf } from '../support/circuits.ts';
import { CIRCUITS, Dice, FIRST_SEED } from './dice.ts';
import { INPUTS, randomParts, WIDTH } from './random-circuit.ts';

const ROWS = 250;

type Circuit = ReturnType<typeof circuitOf>;

/** Random inputs, with what the event engine makes of them. A few rows are wrong, float an input or read a net. */
async function randomTable(dice: Dice, circuit: Circuit, outputs: string[]) {
  const session = await Session.start(circuit, { manualClocks: true, engine: 'event' });
  const apply = (...stimuli: Parameters<Session['apply']>) => {
    session.advance(session.time + 1_000_000n);
    session.apply(...stimuli);
    session.runUntilStable();
  };
  const rows = times(ROWS, () => {
    const values = INPUTS.map(() => (dice.below(200) === 0 ? 'Z' : dice.below(2 ** WIDTH)));
    // Now and then the clock rises together with the data.
    const clock = dice.chance(2) ? 1 : dice.pick([0, 'C', 'C'] as const);
    const stimuli = values.map((value, at) =>
      value === 'Z'
        ? ({ kind: 'set', path: [INPUTS[at]], bits: 'z'.repeat(WIDTH) } as const)
        : setting(session, INPUTS[at], BigInt(value)),
    );
    const tick = (level: number) => ({ kind: 'set', path: ['Clk'], bits: String(level) }) as const;
    apply(...stimuli, ...(clock === 'C' ? [] : [tick(clock)]));
    if (clock === 'C') for (const level of [1, 0]) apply(tick(level));
    const expected = outputs.map((name) => {
      const value = numberOf(session.read(busNamed(session, name)));
      if (value === undefined) return dice.chance(1) ? 0 : 'X';
      return dice.below(400) === 0 ? value ^ 1n : dice.chance(3) ? `(${name})` : value;
    });
    return [...values, clock, ...expected].join(' ');
  });
  return [[...INPUTS, 'Clk', ...outputs].join(' '), ...rows];
}

test.for([
  ['ideal', {}],
  ['ideal', { derivedClocks: true, loops: true }],
  ['timed', {}],
] as const)(
  'a table gives the same verdicts, times and warnings in sweeps: %s %o',
  async ([timing, features]) => {
    const step = vi.spyOn(CompiledSweep.prototype, 'step');
    let swept = 0;
    for (let index = 0; index < CIRCUITS; index++) {
      const dice = new Dice(FIRST_SEED + index);
      const { sources, parts, nets } = randomParts(dice, features);
      // Shared buses would keep most timed circuits on the event engine.
      const kept = parts.map((part) =>
        timing === 'timed' && part.type === 'tristate'
          ? { ...part, pins: { ...part.pins, enable: 'GND' } }
          : part,
      );
      const circuit = circuitOf([...sources, ...kept], {}, { timing });
      const outputs = [...new Set(times(6, () => dice.pick(nets.slice(INPUTS.length))))];
      const [table] = casesOf({ name: 'random', lines: await randomTable(dice, circuit, outputs) });
      const resultOn = async (engine: 'event' | 'auto') => {
        const session = await Session.start(circuit, { manualClocks: true, engine, isLongRun: true });
        return { ...runCase(session, table), time: session.time };
      };
      step.mockClear();
      expect(await resultOn('auto'), `circuit ${index}`).toEqual(await resultOn('event'));
      if (step.mock.results.filter(({ value }) => value).length > ROWS / 5) swept++;
    }
    step.mockRestore();
    expect(swept).toBeGreaterThan(CIRCUITS / 10);
  },
);
