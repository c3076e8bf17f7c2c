import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aluOfGates, aluTables } from '../../bench/cliffs/circuits.ts';
import { TextError } from '../../src/base/syntax.ts';
import { casesOf } from '../../src/testing/cases.ts';
import { runTests } from '../../src/testing/run.ts';
import { evaluate, parseTableExpression } from '../../src/testing/table/expression.ts';
import { TableCursor } from '../../src/testing/table/tokens.ts';
import { circuitOf, input, output, part } from '../support/circuits.ts';
import { mutationsOf } from '../support/mutations.ts';

const PARTS = [
  ...['a', 'b', 'clear'].map((id) => input(id)),
  input('word', 64),
  part('echo', 'output', { in: 'word' }, { width: 64 }),
  part('G', 'xor', { in0: 'a', in1: 'b', out: 'y' }),
  output('y'),
  part('T', 'tristate', { in: 'a', enable: 'b', out: 't' }),
  output('t'),
  part('clk', 'clock', { out: 'clk' }, { frequency: 10 }),
  part('counter', 'counter', { clk: 'clk', reset: 'clear', q: 'n' }),
  output('n', 4),
  part('go', 'button', { out: 'go' }),
  part('presses', 'counter', { clk: 'go', q: 'pressed' }),
  part('lamp_0', 'led', { in: 'a' }),
  part('lamp_1', 'led', { in: 'b' }),
];

async function results(text: string, parts: object[] = PARTS, rest = {}) {
  const all = [];
  for await (const result of runTests(circuitOf(parts, {}, rest), [
    { name: 'test', lines: text.split('\n') },
  ]))
    all.push(result);
  return all;
}

const verdict = async (...args: Parameters<typeof results>) =>
  (await results(...args)).map((result) => result.message ?? 'passed').join('\n');

it('calculates with small numbers as with large ones', () => {
  const edges = [
    0n,
    1n,
    2n,
    30n,
    31n,
    32n,
    63n,
    64n,
    65n,
    2n ** 31n - 1n,
    2n ** 31n,
    2n ** 32n,
    46341n,
    0x1234_5678_9abcn,
    2n ** 53n - 1n,
    2n ** 53n,
    2n ** 62n,
  ];
  const numbers = edges.flatMap((value) => [value, -value]);
  const rules: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
    ...{
      '+': (a, b) => a + b,
      '-': (a, b) => a - b,
      '*': (a, b) => a * b,
      '/': (a, b) => a / b,
      '%': (a, b) => a % b,
    },
    ...{
      '<<': (a, b) => a << (b & 63n),
      '>>': (a, b) => a >> (b & 63n),
      '^': (a, b) => a ^ b,
      '&': (a, b) => a & b,
      '|': (a, b) => a | b,
      '>=': (a, b) => a >= b,
      '<': (a, b) => a < b,
      '=': (a, b) => a === b,
    },
  };
  const cases = Object.entries(rules).flatMap(([operator, rule]) =>
    numbers.flatMap((a) =>
      numbers
        .filter((b) => b !== 0n)
        .map((b) => [`${a} ${operator} ${b}`, BigInt.asIntN(64, BigInt(rule(a, b)))] as const),
    ),
  );
  const scope = { variables: [], signal: () => 0, random: () => 0n };
  const valueOf = (text: string) =>
    BigInt(evaluate(parseTableExpression(new TableCursor([text], 1, 1)), scope));
  expect(cases.filter(([text, value]) => valueOf(text) !== value)).toEqual([]);
});

describe('a long table', () => {
  const run = async (text: string, engine?: 'event') => {
    const all = [];
    for await (const result of runTests(aluOfGates(), [{ name: 'test', lines: text.split('\n') }], {
      engine,
    }))
      all.push(result);
    return all;
  };
  const { 'written out': written, 'made by a loop': looped } = aluTables(5000);

  it('passes on a timed circuit, as a loop and written out', async () => {
    for (const text of [written, looped])
      expect(await run(text)).toMatchObject([{ passed: true, rows: { right: 5000 } }]);
  });

  it('fails in the same rows, and at the same times, as on the event engine', async () => {
    const wrong = written.replace(/^(0 \d+ \d+) 1\d\d 0$/gm, (row, inputs, at) =>
      at % 60 === 0 ? `${inputs} 0x3 X # wrong` : row,
    );
    const [result] = await run(wrong);
    expect(result.failures.length).toBeGreaterThan(3);
    expect([result]).toEqual(await run(wrong, 'event'));
  });
});

it.each(['event', 'compiled'] as const)(
  'a row sees a capacitor that switches while its delays run: %s engine',
  async (engine) => {
    // Rows begin at 1, 2, 3… µs and take 0.9 µs. The capacitor passes half the supply at 3.47 µs, within the third.
    const parts = [
      input('a'),
      part('slow', 'buffer', { in: 'a', out: 'late' }, { delay: '900ns' }),
      output('late'),
      part('R', 'resistor', { a: 'VCC', b: 'cap' }, { resistance: '1k' }),
      part('C', 'capacitor', { a: 'cap', b: 'GND' }, { capacitance: '5n' }),
      part('B', 'buffer', { in: 'cap', out: 'charged' }),
      output('charged'),
    ];
    const lines = ['a late charged', '1 1 0', '0 0 0', '1 1 1', '0 0 1'];
    const all = [];
    for await (const result of runTests(
      circuitOf(parts, {}, { timing: 'timed' }),
      [{ name: 'test', lines }],
      { engine },
    ))
      all.push(result);
    expect(all).toMatchObject([{ passed: true, failures: [] }]);
  },
);

describe('a table', () => {
  it.each([
    ['rows', '# first\na b y # names\n0 0 0\n1 0 1\n\n1 1 0'],
    ['X and Z', 'a b t y\nX 0 z x\n1 1 1 0\nZ 0 Z X'],
    ['clock pulses', 'clk n\n0 0\nrepeat(20) C (n+1)'],
    ['a pulse on a clock that is already high', 'clk n\n1 1\nC 1\nc 2'],
    ['loops and bits', 'a b y\nloop(i,2)\nloop(j,1+1)\nbits(2,i*2+j) (i^j)\nend loop\nend loop'],
    ['while, on the live circuit', 'clk n\nwhile(n<9)\nC X\nend while\n0 9'],
    ['scopes', 'word echo\nlet v=1;\nloop(i,3)\nlet v=v+1;\n(v) (i+2)\nend loop\n(v) 1'],
    ['declared outputs', 'a b both\n1 1 1\n1 0 2\ndeclare both=y*2+t;'],
    ['start values', 'clk n\nC 8\ninit counter=7;'],
    ['reading back at an input', 'a a_out\n1 1'],
    ['chance', 'word echo\nlet r=random(1000000);\nresetRandom;\n(r) (random(1000000))'],
  ])('passes with %s', async (_, text) => expect(await verdict(text)).toBe('passed'));

  it.each([
    ['010', 8n],
    ['0xfF', 255n],
    ['0b101', 5n],
    ['1.5', 0x3fc00000n],
    ['1.5d', 0x3ff8000000000000n],
    ['1.5:4', 24n],
    ['(-7/2)', -3n],
    ['(-7%2)', -1n],
    ['(1+2*3<<1)', 14n],
    ['(1|2^3&4)', 3n],
    ['(1<2=1)', 1n],
    ['(-8>>65)', -4n],
    ['(8-2-1)', 5n],
    ['(0x7fffffffffffffff+1)', -(2n ** 63n)],
    ['(signExt(4,14))', -2n],
    ['(ite(0,1/0,~0))', -1n],
  ])('takes %s for %s', async (entry, value) => {
    expect(await verdict(`word echo\n${entry} 0x${BigInt.asUintN(64, value).toString(16)}`)).toBe('passed');
  });

  it('waits for a timed circuit to rest, within a bound', async () => {
    expect(await verdict('a b y\n1 0 1\n1 1 0', PARTS, { timing: 'timed' })).toBe('passed');
    const ring = [input('a'), part('G', 'nand', { in0: 'a', in1: 'y', out: 'y' }), output('y')];
    expect(await verdict('a y\n0 1\n1 X', ring, { timing: 'timed' })).toMatch(/oscillat/);
  });

  it.each([
    ['a b y\n0 0 0\nX 1 1', 'line 3, column 1: expected y = 1, but it was 0 (with a = 1, b = 1).'],
    ['a b t\n0 0 0', 'expected t = 0, but it was Z'],
    ['a yy\n0 0', 'line 1, column 3: there is no input, output or net "yy". Did you mean "y"'],
    ['a y\n0 0 0', 'line 2, column 1: this row has 3 values, but the header has 2 names.'],
    ['a y\n0 (1+)', 'line 2, column 6: a number, a name or "(" should stand here, not ")".'],
    ['a y\n0 09', 'line 2, column 3: "09" is not a number: a leading 0 means octal.'],
    ['a y\n  loop(i,2)\n0 0', 'line 2, column 3: this loop has no "end loop".'],
    ['a y\nlet k=2;\nrepeat(k) 0 0', 'line 3, column 8: a count must be fixed'],
    ['a y\n0 (1/0)', 'line 2, column 5: this divides by zero.'],
    ['a y', 'the table ran no row'],
    ['a b\n0 0', 'at least one input and one output'],
  ])('fails with %j', async (text, message) => expect(await verdict(text)).toContain(message));
});

describe('a scenario', () => {
  const scenario = (steps: string) => verdict(`scenario "s"\n${steps}`);

  it.each([
    'set a=1\nexpect lamp_0 y = 1\nexpect t = Z',
    'expect n = 3 within 250ms\nexpect n = 3 for 99ms\nexpect n != 1 or 2 or 3 within 1ms',
    'press go\npress go for 1s\nexpect pressed = 2\nexpect n >= 11',
    'repeat 9 until pressed = 4\npress go\nend\nexpect pressed = 4',
    'set a b = 1\nexpect lamp_0..lamp_1 = 1',
    'repeat 3\ntap go 10\nend\nexpect pressed = 3\ndefine tap button ms\npress {button} for {ms}ms\nend',
  ])('passes with %j', async (steps) => expect(await scenario(steps)).toBe('passed'));

  it('runs each from power-on', async () => {
    const both = await results(
      'scenario "one"\nset a = 1\nwait 1s\nexpect a = 0\nscenario "two"\nexpect a n = 0',
    );
    expect(both.map(({ name, passed }) => [name, passed])).toEqual([
      ['one', false],
      ['two', true],
    ]);
  });

  it.each([
    ['expect n = 3 within 249ms', 'line 2, column 1: expected n = 3 within 249ms, but saw 2 (at 249ms).'],
    ['expect clk = 0 for 1s', 'but saw 1 after 50ms'],
    ['press og', 'line 2, column 7: there is no input, switch or button "og". Did you mean'],
    ['wiat 1s', 'line 2, column 1: there is no step "wiat". Did you mean "wait"?'],
    ['wait 1', 'line 2, column 6: a duration such as'],
    ['expect y =', 'line 2, column 11: a number, X, Z or text in quotes is missing.'],
    ['repeat 3 until pressed = 4\npress go\nend', 'line 2, column 1: expected pressed = 4, but saw 3'],
    ['wait 1s', 'the scenario expects nothing'],
    ['again\ndefine again\nagain\nend', 'does a definition use itself?'],
    ['repeat 99999999999\nend', 'more than 500,000 steps'],
  ])('fails with %j', async (steps, message) => expect(await scenario(steps)).toContain(message));
});

it.each([
  'a b y\nloop(i,4)\nlet v=signExt(2,i)<<1;\nbits(2,i) (v&1)\nend loop\nprogram(1,2)\nmemory m(1)=2;\nrepeat(2) C X Z',
  'define go who\npress {who} for 1s\nend\nscenario "a"\nseed 2\nrepeat 2\ngo b\nend\nexpect a_0..a_3 = "1" or 2 within 3s',
])('a damaged test gives only a message with its position', (text) => {
  const parses = (mutated: string) => {
    try {
      casesOf({ name: 'test', lines: mutated.split('\n') });
    } catch (error) {
      expect(error).toBeInstanceOf(TextError);
    }
  };
  fc.assert(
    fc.property(
      mutationsOf(text, ['\n', '"', '(', '-', '{', 'end', '1e9', '0.', ' = ', '('.repeat(5000)]),
      parses,
    ),
    { numRuns: 400 },
  );
});
