import { type Origin, partPath } from './cells.ts';

/** The SplitMix64 finaliser: every input bit moves about half of the output bits. */
export function mix(value: bigint): bigint {
  let state = BigInt.asUintN(64, value + 0x9e3779b97f4a7c15n);
  state = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
  state = BigInt.asUintN(64, (state ^ (state >> 27n)) * 0x94d049bb133111ebn);
  return state ^ (state >> 31n);
}

/** Saved seeds replay through this function, so its results must never change. */
export function seedFor(seed: number, origin: Origin): bigint {
  let state = mix(BigInt(seed));
  for (const character of partPath(origin)) state = mix(state ^ BigInt(character.codePointAt(0) ?? 0));
  return state || 1n;
}
