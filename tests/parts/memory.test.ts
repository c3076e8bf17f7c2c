import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contentsFault, formatContents, parseContents, withWord } from '../../src/parts/memory/contents.ts';
import { input, part, simulate } from '../support/circuits.ts';
import { bench, expectFunction, randomSource } from './bench.ts';

const memory = (contents: string[], symbols = '') => ({ addressWidth: 6, width: 8, contents, symbols });
const numbers = (words: BigUint64Array) => Array.from(words, Number);

describe('contents', () => {
  test('hold words, runs, addresses and comments', () => {
    expect(numbers(parseContents(memory(['// start', '1 0xA, 3*ff // three', '@8 7 9*0'])))).toEqual([
      1, 10, 255, 255, 255, 0, 0, 0, 7,
    ]);
  });

  test('may be a picture, whose rows lie a power of two apart', () => {
    expect(numbers(parseContents(memory(['// maze', '#·#', '', '· █'], ' #·█')))).toEqual([
      1, 2, 1, 0, 2, 0, 3,
    ]);
    expect(numbers(parseContents(memory(['# . #'], '.#')))).toEqual([1, 0, 1]);
  });

  test.each([
    [memory(['1', '2 xyz']), /row 2.*"xyz" is not a hex word/],
    [memory(['100']), /"100" does not fit in 8 bits/],
    [memory(['@3f 1 2']), /past the last of the 64 words/],
    [memory(['999999999*1']), /past the last/],
    [memory(['#?'], '.#'), /"\?" is not one of the symbols/],
  ])('name a mistake', (faulty, message) => expect(contentsFault(faulty)).toMatch(message));

  const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 40 }), fc.constantFrom(0n, 1n, 255n)), {
    maxLength: 6,
  });
  const words = runs.map((list) =>
    list.flatMap(([count, value]) => new Array<bigint>(count).fill(value)).slice(0, 64),
  );
  const padded = (list: ArrayLike<bigint>) => Array.from({ length: 64 }, (_, index) => list[index] ?? 0n);

  test('read back as they were written, also with one word changed', () => {
    fc.assert(
      fc.property(words, fc.nat(63), fc.bigInt(0n, 255n), (list, address, value) => {
        const written = memory(formatContents(list, 8));
        expect(padded(parseContents(written))).toEqual(padded(list));
        expect(padded(parseContents({ ...written, ...withWord(written, address, value) }))).toEqual(
          padded(list).with(address, value),
        );
      }),
    );
  });

  test('keep their comments and pictures when a word is changed', () => {
    expect(withWord(memory(['4*1 // ones']), 1, 2n).contents).toEqual(['01 02 2*01 // ones']);
    expect(withWord(memory(['#.', '..'], '.#'), 3, 1n)).toEqual({ contents: ['#.', '.#'], symbols: '.#' });
    expect(withWord(memory(['#.'], '.#'), 1, 9n)).toEqual({ contents: ['@0000 01 09'], symbols: '' });
  });
});

test('a ROM gives its words, on one port or two', async () => {
  const words = [5, 1, 7, 0];
  await expectFunction(
    'rom',
    { addressWidth: 2, width: 3, contents: ['5 1 7'], dualPort: true },
    (values) => ({
      q: values.outputEnable ? words[values.address] : 'zzz',
      qB: values.outputEnableB ? words[values.addressB] : 'zzz',
    }),
  );
});

test.each(['immediate', 'clocked'])('RAMs with %s reads agree with an array', async (read) => {
  const settings = { addressWidth: 2, width: 4, read, contents: ['1 2 3 4'] };
  const [single, dual] = [
    await bench('ram', settings, ['outputEnable']),
    await bench('dualPortRam', settings),
  ];
  const [one, two] = [
    [1, 2, 3, 4],
    [1, 2, 3, 4],
  ];
  const random = randomSource();
  for (let step = 0; step < 300; step++) {
    const [addressA, addressB, dA, dB, writeA, writeB] = [4, 4, 16, 16, 2, 2].map(random);
    const seen = () => [one[addressA], two[addressA], two[addressB]];
    const before = seen();
    single.set({ address: addressA, d: dA, write: writeA });
    dual.set({ addressA, addressB, dA, dB, writeA, writeB });
    for (const { pulse } of [single, dual]) pulse();
    if (writeA) one[addressA] = two[addressA] = dA;
    if (writeB) two[addressB] = dB;
    expect([single.sim.get('q'), dual.sim.get('qA'), dual.sim.get('qB')]).toEqual(
      read === 'clocked' ? before : seen(),
    );
  }
});

test.each([
  ['none', [9, 9]],
  ['pulse', [9, 0]],
])('a RAM whose edge is "%s" writes over its shared bus', async (edge, stored) => {
  const sim = await simulate([
    part(
      'M',
      'ram',
      { address: 'address', data: 'bus', write: 'write' },
      { addressWidth: 1, width: 4, edge, sharedBus: true },
    ),
    part('K', 'constant', { out: 'nine' }, { width: 4, value: 9 }),
    part('R', 'resistor', { a: 'nine', b: 'bus' }, { width: 4 }),
    input('address'),
    input('write'),
  ]);
  sim.set('write', 1);
  sim.set('address', 1);
  sim.set('write', 0);
  const words = [0, 1].map((address) => (sim.set('address', address), sim.get('bus')));

  expect(words).toEqual(stored);
});

test('a register file reads two registers at once', async () => {
  const { sim, set, pulse } = await bench('registerFile', { contents: ['@2 2a'] });
  set({ writeAddress: 5, d: 7, write: 1, addressA: 5, addressB: 2 });
  expect(sim.get('qA')).toBe(0);
  pulse();
  expect([sim.get('qA'), sim.get('qB')]).toEqual([7, 42]);
});
