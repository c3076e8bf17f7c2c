import { describe, expect, test } from 'vitest';
import { times } from '../../src/base/lists.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { circuitOf, input, output, part } from '../support/circuits.ts';

const clock = (frequency = 1, out = 'clk') => part(`Clock_${out}`, 'clock', { out }, { frequency });
const gate = (type: string, out: string, ...inputs: string[]) =>
  part(`G_${out}`, type, {
    ...(inputs.length === 1 ? { in: inputs[0] } : { in0: inputs[0], in1: inputs[1] }),
    out,
  });
const dff = (q: string, pins: Record<string, string>, settings = {}) =>
  part(`FF_${q}`, 'dff', { clk: 'clk', q, ...pins }, settings);
const tristate = (id: string, data: string, enable: string, out: string) =>
  part(id, 'tristate', { in: data, enable, out });
const one = part('One', 'constant', { out: 'one' }, { value: 1 });
/** The net `u` is 0 or 1 as `level` says, until `spoil` makes it X. */
const spoilable = [
  input('level'),
  input('spoil'),
  gate('not', 'sound', 'spoil'),
  tristate('T', 'level', 'sound', 'raw'),
  gate('buffer', 'u', 'raw'),
];

const codes = (sim: Simulation) => sim.problems.map(({ code }) => code);
const show = (sim: Simulation, ...nets: string[]) => nets.map((net) => sim.bits(net)).join('');

describe.each(['event', 'compiled'] as const)('on the %s engine', (engine) => {
  const start = (parts: object[], sheets = {}, seed = 1) =>
    Simulation.start(circuitOf(parts, sheets), { engine, seed });

  describe('bits', () => {
    test('a net follows the one tristate that is on, also from inside subcircuits', async () => {
      const port = [input('d'), input('on'), tristate('T', 'd', 'on', 'y'), output('y')];
      const place = (id: string) =>
        part(`U${id}`, 'subcircuit', { d: id, on: `${id}_on`, y: 'bus' }, { sheet: 'port' });
      const sim = await start(
        [...['a', 'b', 'a_on', 'b_on'].map((id) => input(id)), place('a'), place('b')],
        { port },
      );
      expect(sim.bits('bus')).toBe('z');
      sim.set('a', 1);
      sim.set('a_on', 1);
      expect([sim.bits('bus'), codes(sim), sim.engine]).toEqual(['1', [], engine]);
      sim.set('b_on', 1);
      expect([sim.bits('bus'), codes(sim), sim.engine]).toEqual(['x', ['contention'], 'event']);
      expect(sim.problems[0].message).toMatch(/Ua\/T and Ub\/T/);
    });

    test('a pull gives way to a driver, and two pulls that disagree are in contention', async () => {
      const sim = await start([
        input('d'),
        input('on'),
        tristate('T', 'd', 'on', 'y'),
        part('R', 'pullup', { out: 'y' }),
      ]);
      expect(sim.bits('y')).toBe('1');
      sim.set('on', 1);
      expect([sim.bits('y'), codes(sim)]).toEqual(['0', []]);
      const torn = await start([part('R1', 'pullup', { out: 'y' }), part('R2', 'pulldown', { out: 'y' })]);
      expect([torn.bits('y'), codes(torn)]).toEqual(['x', ['contention']]);
    });

    test('a clash that is gone once the instant has settled is none', async () => {
      const [late, lateOff] = [
        dff('late', { d: 'one', clk: 'early', qn: 'off' }),
        tristate('T0', 'zero', 'off', 'y'),
      ];
      const sim = await start([
        clock(),
        one,
        gate('not', 'zero', 'one'),
        dff('early', { d: 'one' }),
        tristate('T1', 'one', 'early', 'y'),
        late,
        lateOff,
      ]);
      sim.tick();
      expect([sim.bits('y'), codes(sim), sim.engine]).toEqual(['1', [], engine]);
    });

    test('a gate reads Z as X, which spreads only where it matters and harms no engine', async () => {
      const sim = await start([
        input('a'),
        gate('and', 'both', 'a', 'open'),
        gate('or', 'either', 'a', 'open'),
      ]);
      expect(show(sim, 'open', 'both', 'either')).toBe('z0x');
      sim.set('a', 1);
      expect([show(sim, 'open', 'both', 'either'), sim.engine]).toEqual(['zx1', engine]);
    });

    test.each([
      ['clk', { clk: 'u' }],
      ['enable', { enable: 'u' }],
      ['reset', { reset: 'u', enable: 'level' }],
    ])('an X on %s spoils only the bits that it might have changed', async (pin, pins) => {
      const d = part('D', 'constant', { out: 'd' }, { width: 2, value: 0b00 });
      const sim = await start([
        clock(),
        d,
        ...spoilable,
        dff('q', { d: 'd', ...pins }, { width: 2, init: 0b10 }),
      ]);
      sim.set('spoil', 1);
      if (pin !== 'clk') sim.tick();
      expect(sim.bits('q')).toBe('x0');
    });

    test('64-bit arithmetic wraps exactly', async () => {
      const width = { width: 64 };
      const sim = await start([
        input('a', 64),
        input('b', 64),
        part('U', 'adder', { a: 'a', b: 'b', sum: 'sum', carryOut: 'carry' }, width),
      ]);
      sim.set('a', 2n ** 64n - 1n);
      sim.set('b', 2n ** 53n + 2n);
      expect([sim.get('sum'), sim.get('carry')]).toEqual([2n ** 53n + 1n, 1]);
    });
  });

  describe('storage', () => {
    test('powers on at its init, and power-on is no edge', async () => {
      const sim = await start([
        one,
        gate('not', 'zero', 'one'),
        dff('q', { d: 'zero', clk: 'one' }, { init: 1 }),
        dff('r', { d: 'one', clk: 'q' }),
      ]);
      expect(show(sim, 'q', 'r')).toBe('10');
    });

    test('a clock through gates causes no race', async () => {
      const delayed = [gate('not', 'c1', 'clk'), gate('not', 'c2', 'c1'), gate('and', 'c3', 'c2', 'one')];
      const sim = await start([
        clock(),
        one,
        ...delayed,
        dff('a', { d: 'one' }),
        dff('b', { d: 'a', clk: 'c3' }),
      ]);
      expect(times(2, () => (sim.tick(), show(sim, 'a', 'b')))).toEqual(['10', '11']);
    });

    test('a ripple counter that clears itself at ten counts to nine', async () => {
      const stages = times(4, (bit) =>
        dff(
          `q${bit}`,
          { d: `n${bit}`, qn: `n${bit}`, clk: bit ? `q${bit - 1}` : 'clk', reset: 'ten' },
          { edge: 'falling' },
        ),
      );
      const sim = await start([clock(), ...stages, gate('and', 'ten', 'q1', 'q3')]);
      const counts = times(23, () => (sim.tick(), parseInt(show(sim, 'q3', 'q2', 'q1', 'q0'), 2)));
      expect([counts, sim.engine]).toEqual([times(23, (tick) => (tick + 1) % 10), engine]);
    });

    test('ignores an edge in the round in which its reset lets go', async () => {
      const sim = await start([
        one,
        input('go'),
        gate('not', 'held', 'go'),
        dff('q', { d: 'one', clk: 'go', reset: 'held' }),
      ]);
      sim.set('go', 1);
      expect(sim.bits('q')).toBe('0');
    });

    test('a pulse of no width clocks a flip-flop, which is named', async () => {
      const sim = await start([
        clock(),
        one,
        dff('q', { d: 'one', qn: 'qn' }),
        gate('and', 'pulse', 'clk', 'qn'),
        dff('hit', { d: 'one', clk: 'pulse' }),
      ]);
      sim.tick();
      expect([sim.bits('hit'), codes(sim), sim.engine]).toEqual(['1', ['glitch'], engine]);
      expect(sim.problems[0].message).toMatch(/FF_hit .* "pulse"/);
    });

    test('reset wins over set, with a warning', async () => {
      const sim = await start([
        clock(),
        one,
        input('s'),
        input('r'),
        dff('q', { d: 'one', set: 's', reset: 'r' }),
      ]);
      sim.set('s', 1);
      sim.set('r', 1);
      expect([sim.bits('q'), codes(sim), sim.engine]).toEqual(['0', ['set-and-reset'], engine]);
      sim.set('r', 0);
      expect(sim.bits('q')).toBe('1');
    });

    test('a latch that inverts itself goes to X, and the rest runs on', async () => {
      const latch = part('L', 'dLatch', { d: 'qn', qn: 'qn', q: 'q', enable: 'open' });
      const sim = await start([
        clock(),
        input('open'),
        latch,
        part('C', 'counter', { clk: 'clk', q: 'count' }),
      ]);
      sim.tick(2);
      sim.set('open', 1);
      sim.tick(3);
      expect([sim.bits('q'), sim.get('count'), codes(sim)]).toEqual(['x', 5, ['oscillation']]);
    });
  });

  describe('time', () => {
    const counter = (clk: string) => part(`C_${clk}`, 'counter', { clk, q: `${clk}_count` }, { width: 32 });

    test('a 1 Hz clock rises once a second, after half of it, also inside a subcircuit', async () => {
      const sim = await start([part('U', 'subcircuit', {}, { sheet: 'inner' })], {
        inner: [clock(), counter('clk')],
      });
      const counts = ['499999999999ps', '1ps', '999999999999ps', '1ps', '3600s'].map(
        (span) => (sim.run(span), sim.get('U/clk_count')),
      );
      expect(counts).toEqual([0, 1, 1, 2, 3602]);
    });

    test('clocks whose periods are not whole keep their exact ratio', async () => {
      const sim = await start([
        clock(3e6, 'a'),
        clock(7e6, 'b'),
        clock(3e3, 'c'),
        counter('a'),
        counter('b'),
        counter('c'),
      ]);
      sim.run('3ms');
      expect(['a', 'b', 'c'].map((id) => sim.get(`${id}_count`))).toEqual([9000, 21_000, 9]);
    });

    test('loses nothing in a run of a thousand years', async () => {
      const sim = await start([clock(1e-6, 'a'), clock(3e-6, 'b'), counter('a'), counter('b')]);
      sim.run('30000500000s');
      expect([sim.get('a_count'), sim.get('b_count')]).toEqual([30_001, 90_002]);
    });

    test('a seed fixes the random numbers, which are steady without a clock', async () => {
      const draws = async (seed: number) => {
        const sim = await start(
          [clock(), part('R', 'random', { clk: 'clk', out: 'n' }, { width: 32 })],
          {},
          seed,
        );
        const before = sim.get('n');
        sim.run('400ms');
        expect(sim.get('n')).toBe(before);
        return times(5, () => (sim.tick(), sim.get('n')));
      };
      expect(await draws(7)).toEqual(await draws(7));
      expect(new Set([...(await draws(7)), ...(await draws(8))]).size).toBe(10);
    });
  });
});

describe('timed circuits', () => {
  const start = (parts: object[]) => Simulation.start(circuitOf(parts, {}, { timing: 'timed' }));
  const trace = (sim: Simulation, net: string, steps: number) =>
    times(steps, () => (sim.run('5ns'), sim.bits(net))).join('');

  test('show a hazard', async () => {
    const sim = await start([input('a'), gate('not', 'na', 'a'), gate('and', 'y', 'a', 'na')]);
    sim.set('a', 1);
    expect(trace(sim, 'y', 6)).toBe('011000');
  });

  test('swallow a pulse that is shorter than the delay', async () => {
    const sim = await start([input('a'), gate('buffer', 'y', 'a')]);
    sim.set('a', 1);
    sim.run('9ns');
    sim.set('a', 0);
    expect(trace(sim, 'y', 4)).toBe('0000');
  });

  test('have one delay for a part, however many cells it has', async () => {
    const sim = await start([
      input('a', 4),
      part('U', 'adder', { a: 'a', b: 'a', sum: 'sum', carryOut: 'carry' }, { width: 4 }),
    ]);
    sim.set('a', 15);
    expect(trace(sim, 'carry', 3)).toBe('011');
  });
});
