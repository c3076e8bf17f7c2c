import { expect, onTestFinished, test, vi } from 'vitest';
import { CircuitError } from '../../src/base/problems.ts';
import { SECOND } from '../../src/base/time.ts';
import { Core } from '../../src/engine/compiled/core.ts';
import type { SwitchingEngine } from '../../src/engine/compiled/switching-engine.ts';
import { Session } from '../../src/simulation/session.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { circuitOf, input, part } from '../support/circuits.ts';
import { printModule } from '../support/print-wasm.ts';

const COUNTER = [
  part('Clk', 'clock', { out: 'clk' }),
  part('secret_name', 'counter', { clk: 'clk', q: 'count' }, { width: 32 }),
];
const LATCH = [
  input('s'),
  input('r'),
  part('A', 'nand', { in0: 's', in1: 'qn', out: 'q' }),
  part('B', 'nand', { in0: 'r', in1: 'q', out: 'qn' }),
];
/** A flip-flop that takes a Z from the 6th rising edge to the 7th, and a 1 at all others. */
const BRIEFLY_FLOATING = [
  ...COUNTER,
  part('Five', 'constant', { out: 'five' }, { width: 32, value: 5 }),
  part('Is', 'comparator', { a: 'count', b: 'five', equal: 'off' }, { width: 32 }),
  part('Not', 'not', { in: 'off', out: 'on' }),
  part('T', 'tristate', { in: 'on', enable: 'on', out: 'bus' }),
  part('FF', 'dff', { d: 'bus', clk: 'clk', q: 'q' }),
];

const timed = (parts: typeof COUNTER) => circuitOf(parts, {}, { timing: 'timed' });
const gatedBy = (in1: string, type = 'and') => [
  input('on'),
  part('G', type, { in0: 'clk', in1, out: 'gated' }),
  part('FF', 'counter', { clk: 'gated' }),
];
const FAST = [{ ...COUNTER[0], frequency: 1e6 }, COUNTER[1]];

test.each([
  ['a loop of gates', circuitOf([...FAST, ...LATCH])],
  ['a spare flip-flop', circuitOf([...FAST, part('FF', 'dff', { clk: 'clk' })])],
  ['a spare CMOS chip', circuitOf([...FAST, part('U', '74HC74', {})])],
  ['an X for one cycle', circuitOf([...FAST, ...BRIEFLY_FLOATING.slice(2)])],
  [
    'a flip-flop on a bus that is idle in every other cycle',
    circuitOf([...FAST, ...BRIEFLY_FLOATING.slice(-2), part('B', 'buffer', { in: 'count[0]', out: 'on' })]),
  ],
  ['delays', timed(FAST)],
  ['delays and a clock gate that stands still', timed([...FAST, ...gatedBy('on')])],
  [
    'delays and a clock gate that changes while the clock is low',
    timed([
      ...FAST,
      part('Late', 'dff', { d: 'count[0]', clk: 'clk', q: 'late' }, { edge: 'falling' }),
      ...gatedBy('late'),
    ]),
  ],
  ['delays and a slow derived clock', timed([...FAST, part('FF', 'counter', { clk: 'count[12]' })])],
])('compiled code takes a circuit with %s to the end of one long call', async (_, circuit) => {
  const sim = await Simulation.start(circuit, { engine: 'compiled' });
  sim.tick(200_000);
  expect([sim.engine, sim.get('count')]).toEqual(['compiled', 200_000]);
});

test.each([
  [
    'a clock that is too fast for its delays',
    timed([{ ...COUNTER[0], frequency: 2e8 }, COUNTER[1]]),
    /takes 10ns, but clock edges come 5ns apart. Slow/,
  ],
  [
    'delays and a clock that logic makes',
    timed([...COUNTER, ...gatedBy('on', 'xor')]),
    /the clock of FF is made by logic.*use an enable/,
  ],
  [
    'a memory that addresses itself',
    circuitOf([...COUNTER, part('M', 'rom', { address: 'word', q: 'word' }, { addressWidth: 2, width: 2 })]),
    /leads back to its own address.*loop through M/,
  ],
])('the compiled engine refuses %s with what to change, and auto runs it', async (_, circuit, reason) => {
  const refusal = Simulation.start(circuit, { engine: 'compiled' });
  await expect(refusal).rejects.toThrow(CircuitError);
  await expect(refusal).rejects.toThrow(reason);
  const session = await Session.start(circuit);
  session.advance((6000n * session.fastestPeriod!.numerator) / session.fastestPeriod!.denominator);
  expect([session.engineKind, session.whyNotCompiled]).toEqual(['event', expect.stringMatching(reason)]);
});

test('it hands over while a reset floats, names the pin, and takes up again when it is driven', async () => {
  const parts = [
    ...COUNTER,
    input('on'),
    part('T', 'tristate', { in: 'on', enable: 'on', out: 'bus' }),
    part('FF', 'dff', { d: 'on', clk: 'clk', reset: 'bus', q: 'q' }, { init: 1 }),
  ];
  const session = await Session.start(circuitOf(parts), { engine: 'compiled' });
  session.advance(10n * SECOND);
  expect(session.whyNotCompiled).toMatch(/Drive the set or reset of FF/);
  session.apply({ kind: 'set', path: ['on'], bits: '1' });
  session.advance(100_000n * SECOND);
  expect(session.engineKind).toBe('compiled');
  expect(session.read(session.design.top.net('count')!)).toBe((100_000).toString(2).padStart(32, '0'));
});

test('it names a loop that oscillates now and then', async () => {
  const ring = part('Ring', 'nand', { in0: 'count[4]', in1: 'back', out: 'back' });
  const session = await Session.start(circuitOf([...COUNTER, ring]), { engine: 'compiled' });
  session.advance(20n * SECOND);
  expect(session.whyNotCompiled).toMatch(/Break the loop through Ring/);
});

test('compiled code names a loop of gates that a fast signal feeds, and no other', async () => {
  const whySlow = async (s: string) => {
    const latch = [
      input('slow'),
      ...LATCH.slice(1).map((each) => (each.id === 'A' ? { ...each, pins: { ...each.pins, in0: s } } : each)),
    ];
    const session = await Session.start(circuitOf([{ ...COUNTER[0], frequency: 1e8 }, COUNTER[1], ...latch]));
    session.advance(SECOND / 1000n);
    expect(session.engineKind).toBe('compiled');
    return session.whySlow;
  };
  expect([await whySlow('count[1]'), await whySlow('slow')]).toEqual([
    expect.stringMatching(/Break the loop through A\.$/),
    undefined,
  ]);
});

test("a watched bus of a counter's high bits costs work only when those change", async () => {
  const session = await Session.start(
    circuitOf([{ ...COUNTER[0], frequency: 1e8 }, COUNTER[1], input('low')]),
  );
  const { top } = session.design;
  let changes = 0;
  const count = top.net('count')!;
  session.watch([...Array(16).fill(top.net('low')![0]), count[20], count[21]], () => changes++);
  session.advance(SECOND / 100n);
  const costs = vi.spyOn(Core.prototype, 'takeCosts');
  onTestFinished(() => costs.mockRestore());
  session.advance(SECOND);
  expect(changes).toBe(Math.floor(1e8 / 2 ** 20));
  const work = costs.mock.results.reduce((sum, { value }) => sum + value.stepped + value.leaps, 0);
  expect([costs.mock.calls.length > 0, work < 50_000]).toEqual([true, true]);
});

test.each([
  ['compiled code', [], 'ideal'],
  ['a timed circuit', [], 'timed'],
  [
    'a circuit that takes samples',
    [part('T', 'terminal', { clk: 'clk', data: 'noise[7:0]' }, { width: 8 })],
    'ideal',
  ],
  ['the event engine', [part('Ring', 'nand', { in0: 'VCC', in1: 'back', out: 'back' })], 'ideal'],
])('a long call on %s stops when its time is up, and goes on as if it had not', async (_, others, timing) => {
  const noise = part('Noise', 'random', { clk: 'clk', out: 'noise' }, { width: 16 });
  const start = () =>
    Session.start(circuitOf([...FAST, noise, ...others], {}, { timing }), { engine: 'compiled' });
  const [whole, stopped] = [await start(), await start()];
  const end = SECOND / 20n;
  whole.advance(end);
  let stops = 0;
  while (!stopped.advance(end, -1)) stops++;
  expect(stops).toBeGreaterThan(2);
  const state = (session: Session) => [
    session.time,
    ...['count', 'noise'].map((net) => session.read(session.design.top.net(net)!)),
    session.partAt(['T'])?.device?.look?.(),
  ];
  expect(state(stopped)).toEqual(state(whole));
});

test('a watcher hears of every change, also once its bus has been compiled in', async () => {
  const session = await Session.start(circuitOf(COUNTER), { engine: 'compiled' });
  session.advance(SECOND);
  const heard: bigint[] = [];
  session.watch(session.design.top.net('count[9]')!, () => heard.push(session.time));
  session.advance(10_000n * SECOND);
  expect(heard).toEqual(
    Array.from({ length: 19 }, (_, index) => 512n * BigInt(index + 1) * SECOND - SECOND / 2n),
  );
});

test('a watcher hears of a clock that nothing else reads', async () => {
  const session = await Session.start(
    circuitOf([...COUNTER, part('Spare', 'clock', { out: 'spare' }, { frequency: 10 })]),
    { engine: 'compiled' },
  );
  session.advance(SECOND);
  let edges = 0;
  session.watch(session.design.top.net('spare')!, () => edges++);
  session.advance(2n * SECOND);
  expect(edges).toBe(20);
});

test('the generated code can be read, and holds no name from the circuit', async () => {
  const { engine } = await Session.start(circuitOf(COUNTER), { engine: 'compiled' });
  const text = printModule((engine as SwitchingEngine).module()!);
  expect(text).toMatch(/\(func \$run0_\d+ \(param i32\) \(result i32\)[^]*loop[^]*i32\.add/);
  expect(text).not.toMatch(/secret_name|count|\?/);
});

test('where WebAssembly is forbidden, the event engine runs the circuit and says why', async ({
  onTestFinished,
}) => {
  const forbidden = vi.spyOn(WebAssembly, 'Module').mockImplementation(function () {
    throw new WebAssembly.CompileError('not allowed by the policy');
  });
  onTestFinished(() => forbidden.mockRestore());
  const session = await Session.start(circuitOf([{ ...COUNTER[0], frequency: 1e9 }, COUNTER[1]]));
  session.advance(5000n);
  expect(session.whyNotCompiled).toMatch(/not allowed by the policy/);
  expect(session.read(session.design.top.net('count[3:0]')!)).toBe('0101');
});
