import { describe, expect, test } from 'vitest';
import { HIGH } from '../../src/base/bits.ts';
import { bit, concat, constant, ONE, ZERO } from '../../src/netlist/buses.ts';
import type { Bus } from '../../src/netlist/cells.ts';
import { NS, Rig } from './rig.ts';

describe.each([false, true])('loops of gates, timed: %s', (timed) => {
  test('a D latch of four NANDs powers on closed without a fault, and holds a 1', () => {
    const rig = new Rig({ timed });
    const [d, enable] = [rig.input('0'), rig.input('0')];
    const { q, qn } = rig.gatedLatch(d, enable);
    rig.start();
    expect(rig.show(q, qn)).toBe('0 1');
    rig.put([d, 1]);
    rig.pulse(enable);
    rig.put([d, 0]);
    expect(rig.show(q, qn)).toBe('1 0');
    expect(rig.codes).toEqual([]);
  });

  test.each([false, true])('NAND flip-flops shift into each other and into a dff; as a ring: %s', (ring) => {
    const rig = new Rig({ timed });
    const [clock, feed, back] = [rig.input('0'), rig.input('0'), rig.wire(1)];
    const stages: Bus[] = [];
    for (const kind of ring ? 'nnnnn' : 'nndndn') {
      const d = stages.at(-1) ?? (ring ? rig.slow(rig.xor(feed, back)) : feed);
      const register = () => rig.delay(rig.register({ d, clock }), 30n * NS);
      stages.push(kind === 'n' ? rig.masterSlave(d, clock).q : register());
    }
    rig.drive(back, stages[stages.length - 1]);
    rig.start();
    let model = rig
      .show(...stages)
      .split(' ')
      .map(Number);
    for (const value of [1, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 0, 0]) {
      rig.put([feed, value]);
      rig.pulse(clock);
      model = [ring ? value ^ model[model.length - 1] : value, ...model.slice(0, -1)];
      expect(rig.show(...stages)).toBe(model.join(' '));
    }
    expect(rig.codes).toEqual([]);
  });

  test('a latch released from both sides falls into one state, and that is a race', () => {
    const rig = new Rig({ timed });
    const both = rig.input('0');
    const { q, qn } = rig.nandLatch(both, both);
    rig.start();
    rig.put([both, 1]);
    expect(rig.show(q, qn)).toBe('0 1');
    expect(rig.engine.nextEventTime()).toBeUndefined();
    expect(rig.codes).toEqual(['race']);
  });

  test('so does a latch of ANDs and NOTs', () => {
    const rig = new Rig({ timed });
    const [both, q, qn] = [rig.input('0'), rig.wire(1), rig.wire(1)];
    const ands = [rig.slow(rig.and(both, qn)), rig.slow(rig.and(both, q))];
    rig.drive(q, rig.nand(ands[0]));
    rig.drive(qn, rig.nand(ands[1]));
    rig.start();
    rig.put([both, 1]);
    expect(rig.show(q, qn)).toBe('0 1');
    expect(rig.engine.nextEventTime()).toBeUndefined();
  });

  test('a loop fed by a floating input stays X, and an X that it took stays in it', () => {
    const rig = new Rig({ timed });
    const setLow = rig.input('z');
    const { q, qn } = rig.nandLatch(setLow, ONE);
    rig.start();
    expect(rig.show(q, qn)).toBe('x x');
    rig.put([setLow, 1]);
    expect(rig.show(q, qn)).toBe('x x');
    rig.put([setLow, 0]);
    expect(rig.show(q, qn)).toBe('1 0');
    expect(rig.codes).toEqual([]);
  });

  test('a loop that is undecided at power-on does not spoil the storage that it resets', () => {
    const rig = new Rig({ timed });
    const q = rig.register({ d: ZERO, clock: ZERO, init: 1n, reset: rig.nandLatch(ONE, ONE).q });
    rig.start();
    expect(rig.show(q)).toBe('1');
  });

  test('a two-way bus turns round without a fault, and invents no value', () => {
    const rig = new Rig({ timed });
    const [left, right, toRight, toLeft] = ['zz', 'zz', '0', '0'].map((bits) => rig.input(bits));
    const [a, b] = [rig.wire(2), rig.wire(2)];
    rig.drive(a, left);
    rig.drive(b, right);
    rig.drive(b, rig.slow(rig.tristate(a, toRight)));
    rig.drive(a, rig.slow(rig.tristate(b, toLeft)));
    rig.start();
    expect(rig.show(a, b)).toBe('zz zz');
    rig.put([left, '10'], [toRight, 1]);
    expect(rig.show(a, b)).toBe('10 10');
    rig.put([left, 'zz'], [toRight, 0], [toLeft, 1]);
    expect(rig.show(a, b)).toBe('xx zz');
    rig.put([right, '01']);
    expect(rig.show(a, b)).toBe('01 01');
    expect(rig.codes).toEqual([]);
    rig.put([left, '11']);
    expect(rig.codes).toEqual(['contention']);
  });
});

describe('ideal timing', () => {
  test('a ring goes to X while the rest runs on, and recovers', () => {
    const rig = new Rig();
    const [enable, clock] = [rig.input('0'), rig.input('0')];
    const ring = rig.feedback(1, (out) => rig.nand(rig.nand(rig.nand(out, enable))));
    const count = rig.feedback(4, (q) => rig.register({ d: rig.add(q, constant(1, 4)), clock }));
    rig.start();
    rig.put([enable, 1]);
    rig.pulse(clock);
    expect(rig.show(ring, count)).toBe('x 0001');
    expect(rig.faults).toMatchObject([{ code: 'oscillation', nets: expect.arrayContaining(rig.nets(ring)) }]);
    rig.put([enable, 0]);
    expect(rig.show(ring)).toBe('1');
  });

  test('a ring that turns into a latch finds a state, also after a restore', () => {
    const rig = new Rig();
    const inverts = rig.input('1');
    const ring = rig.feedback(1, (out) => rig.buffer(rig.xor(out, inverts)));
    rig.start(rig.start().save());
    expect(rig.show(ring)).toBe('x');
    rig.put([inverts, 0]);
    expect(rig.show(ring)).toBe('0');
  });

  test('an oscillation through a latch or a memory goes to X, and recovers', () => {
    const rig = new Rig();
    const [enable, reset] = [rig.input('0'), rig.input('0')];
    const q = rig.feedback(1, (out) => rig.latch({ d: rig.not(out), enable, reset }));
    const memory = rig.memory(1, 1);
    const word = rig.read(memory, ZERO);
    rig.write(memory, { address: ZERO, data: rig.not(word), enable, trigger: 'level' });
    rig.start();
    rig.put([enable, 1]);
    expect(rig.show(q, word)).toBe('x x');
    expect(rig.codes).toEqual(['oscillation', 'oscillation']);
    rig.put([reset, 1]);
    expect(rig.show(q)).toBe('0');
  });

  test('words that feed their own higher bits are no loops, so a clock through them does not race', () => {
    const rig = new Rig();
    const clock = rig.input('0');
    const upOne = (wire: Bus, first: Bus) => concat(first, wire.slice(0, -1));
    const gated = rig.feedback(4, (out) => rig.buffer(upOne(out, clock)));
    const summed = rig.feedback(4, (out) => rig.add(upOne(out, bit(gated, 3)), constant(0, 4)));
    const first = rig.register({ d: ONE, clock });
    const second = rig.register({ d: first, clock: bit(summed, 3) });
    rig.start();
    rig.put([clock, 1]);
    expect(rig.show(summed, first, second)).toBe('1111 1 0');
    expect(rig.codes).toEqual([]);
  });

  test('a latch of open-drain gates with pull-ups finds a state', () => {
    const rig = new Rig();
    const wires = [rig.wire(1), rig.wire(1)];
    wires.forEach((wire, side) => {
      rig.pull(wire, HIGH);
      rig.drive(wire, rig.tristate(ZERO, wires[1 - side]));
    });
    rig.start();
    expect(['0 1', '1 0']).toContain(rig.show(...wires));
  });

  test('a chain and a ring of 20,001 gates need no recursion', () => {
    const rig = new Rig();
    const chain = (from: Bus) => Array.from({ length: 20_001 }).reduce<Bus>((bus) => rig.not(bus), from);
    const [end, ring] = [chain(rig.input('0')), rig.feedback(1, chain)];
    rig.start();
    expect(rig.show(end, ring)).toBe('1 x');
  });
});

test.each([3, 5, 7])('a timed ring of %i inverters oscillates with one edge going round', (length) => {
  const rig = new Rig({ timed: true });
  const wires = Array.from({ length }, () => rig.wire(1));
  wires.forEach((wire, index) => rig.drive(wire, rig.nand(wires[(index + 1) % length])));
  const engine = rig.start();
  const changes = rig.record(wires[0]);
  engine.advance(1000n * NS);
  expect(changes.length).toBeGreaterThan(10);
  changes.slice(1).forEach(([time], index) => expect(time - changes[index][0]).toBe(10 * length));
  expect(rig.codes).toEqual([]);
});
