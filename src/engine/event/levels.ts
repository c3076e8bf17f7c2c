import { FLOATING, HIGH, LOW, UNKNOWN } from '../../base/bits.ts';
import type { Bus } from '../../netlist/cells.ts';

// Logic on single levels. Z is read as X, and X comes out only where it matters.

export function sense(level: number): number {
  return level === FLOATING ? UNKNOWN : level;
}

export function not(level: number): number {
  return level > HIGH ? UNKNOWN : level ^ 1;
}

export function and(a: number, b: number): number {
  return a === LOW || b === LOW ? LOW : a === HIGH && b === HIGH ? HIGH : UNKNOWN;
}

export function or(a: number, b: number): number {
  return a === HIGH || b === HIGH ? HIGH : a === LOW && b === LOW ? LOW : UNKNOWN;
}

export function xor(a: number, b: number): number {
  return (a | b) > HIGH ? UNKNOWN : a ^ b;
}

export function majority(a: number, b: number, c: number): number {
  if ((a | b | c) <= HIGH) return (a + b + c) >> 1;
  return or(and(a, b), and(c, or(a, b)));
}

/** What is known of a bit that may be either of two. */
export function either(a: number, b: number): number {
  return a === b && a <= HIGH ? a : UNKNOWN;
}

export function choose(select: number, ifLow: number, ifHigh: number): number {
  return select === LOW ? sense(ifLow) : select === HIGH ? sense(ifHigh) : either(ifLow, ifHigh);
}

/** The number on a bus, exact up to 53 bits, or -1 if a bit is X or Z. */
export function numberOn(levels: Uint8Array, bus: Bus): number {
  let value = 0;
  for (let index = bus.length - 1; index >= 0; index--) {
    const level = levels[bus[index]];
    if (level > HIGH) return -1;
    value = value * 2 + level;
  }
  return value;
}

/** Which of the 32 bits from `first` on are 1. */
export function highBits(levels: Uint8Array, bus: Bus, first = 0): number {
  let mask = 0;
  for (let index = Math.min(bus.length, first + 32) - 1; index >= first; index--) {
    mask = (mask << 1) | (levels[bus[index]] === HIGH ? 1 : 0);
  }
  return mask;
}

/** Which of the 32 bits from `first` on are X or Z. */
export function unknownBits(levels: Uint8Array, bus: Bus, first = 0): number {
  let mask = 0;
  for (let index = Math.min(bus.length, first + 32) - 1; index >= first; index--) {
    mask = (mask << 1) | (levels[bus[index]] >> 1);
  }
  return mask;
}
