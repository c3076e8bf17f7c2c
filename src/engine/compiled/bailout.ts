import { messageOf } from '../../base/problems.ts';

/** The event engine must take over. The compiled engine has gone back to its last exact state. */
export class Bailout extends Error {}

/** Storage would take an X that the model has no room for, or has one on a pin that controls it. */
export const STORES_X =
  'An X or a Z has reached a flip-flop, a latch or a memory. Drive all their inputs, or add pull-ups or pull-downs.';

export function oscillation(part?: string): string {
  const loop = part === undefined ? 'the loop' : `the loop through ${part}`;
  return `A loop does not come to rest, which only timed mode can show. Break ${loop}.`;
}

/** Only the event engine can find out which loop it is. */
export const OSCILLATES = oscillation();

/** A page's policy may forbid WebAssembly, and a small device may have no memory for it. */
export function orBailOut<Result>(request: () => Result): Result {
  try {
    return request();
  } catch (error) {
    throw new Bailout(`WebAssembly refused: ${messageOf(error)}`);
  }
}
