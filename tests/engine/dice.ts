import { times } from '../../src/base/lists.ts';

/** The first seed of a run; `PHAROS_SEED` moves it. */
export const FIRST_SEED = Number(process.env.PHAROS_SEED ?? 1) * 100_000;
/** `PHAROS_CIRCUITS` asks for more. */
export const CIRCUITS = Number(process.env.PHAROS_CIRCUITS ?? 20);

export class Dice {
  constructor(private state: number) {}

  /** From 0 to `count - 1`. */
  below(count: number) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % count;
  }

  chance(percent: number) {
    return this.below(100) < percent;
  }

  pick<T>(items: readonly T[]) {
    return items[this.below(items.length)];
  }

  bits(width: number) {
    return times(width, () => this.below(2)).join('');
  }

  word(width: number) {
    return BigInt(`0b${this.bits(width)}`);
  }
}
