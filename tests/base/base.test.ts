import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bitsOf, formatBits, numberOf, parseNumber, widthFor } from '../../src/base/bits.ts';
import { formatCsv } from '../../src/base/csv.ts';
import { OUTWARD, placePoint, placeSide, ROTATIONS, SIDES } from '../../src/base/geometry.ts';
import { forEachWord, lengthOf, withoutFirst } from '../../src/base/runs.ts';
import { decodeText } from '../../src/base/text.ts';
import { formatDuration, parseDuration, periodOf } from '../../src/base/time.ts';

describe('bits', () => {
  it('go to text and back', () => {
    fc.assert(fc.property(fc.bigInt(0n, 2n ** 64n - 1n), (value) => numberOf(bitsOf(value, 64)) === value));
  });

  it('mark unknown digits in every radix', () => {
    expect(formatBits('1zzzz0x101111', 'hex')).toBe('1ZXF');
    expect(formatBits('1110', 'signed')).toBe('-2');
    expect(formatBits('1z', 'decimal')).toBe('X');
  });

  it('are counted and read', () => {
    expect([1, 2, 3, 4, 5, 41].map(widthFor)).toEqual([1, 1, 2, 2, 3, 6]);
    expect(['010', '0xF_F', '0b11', '', '1e3', '-1'].map(parseNumber)).toEqual([
      10n,
      255n,
      3n,
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('time', () => {
  it('goes to text and back exactly', () => {
    fc.assert(fc.property(fc.bigInt(0n, 10n ** 24n), (time) => parseDuration(formatDuration(time)) === time));
  });

  it('refuses what is no whole number of picoseconds', () => {
    for (const text of ['5', '-1s', '0.5ps', '1 minute', '']) expect(parseDuration(text)).toBeUndefined();
  });

  it('takes a frequency as the decimal that was written', () => {
    expect(periodOf(25_175_000)).toEqual({ numerator: 40_000_000n, denominator: 1007n });
    expect(periodOf(0.1)).toEqual({ numerator: 10n ** 13n, denominator: 1n });
  });
});

it('turns sides as it turns points', () => {
  for (const side of SIDES) {
    for (const placement of ROTATIONS.flatMap((rotation) => [{ rotation }, { rotation, mirror: true }])) {
      expect(placePoint(OUTWARD[side], placement)).toEqual(OUTWARD[placeSide(side, placement)]);
    }
  }
});

describe('text', () => {
  const text = '{ "تاس":\n"é" }\n';
  const windows = text.replaceAll('\n', '\r\n');
  it.each([
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${windows}`)],
    ['UTF-16 LE', Buffer.from(`\uFEFF${windows}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\uFEFF${windows}`, 'utf16le').swap16()],
    ['old Mac line ends', Buffer.from(text.replaceAll('\n', '\r'))],
  ])('reads %s', (_, bytes) => expect(decodeText(bytes)).toBe(text));

  it('marks a byte that is not UTF-8, and does not guess at another encoding', () => {
    expect(decodeText(Buffer.from('a\nbé', 'latin1'))).toBe('a\nb\uFFFD');
  });
});

it('keeps names in CSV from becoming formulas', () => {
  expect(formatCsv([['=1+1', '@a', ' -b', 'a,"b"', -1]])).toBe(`'=1+1,'@a,' -b,"a,""b""",-1\r\n`);
});

describe('runs', () => {
  const wordsOf = (runs: Uint32Array) => {
    const words: number[] = [];
    forEachWord(runs, (word) => words.push(word));
    return words;
  };

  it('lose their first words as a plain list does', () => {
    const pairs = fc.array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 4 })), { maxLength: 6 });
    fc.assert(
      fc.property(pairs, fc.nat(26), (list, count) => {
        const expected = list.flatMap(([word, times]) => Array(times).fill(word)).slice(count);
        const rest = withoutFirst(Uint32Array.from(list.flat()), count);
        expect([wordsOf(rest), lengthOf(rest)]).toEqual([expected, expected.length]);
      }),
    );
  });
});
