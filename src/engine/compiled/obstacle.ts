import { messageOf } from '../../base/problems.ts';

/** Only the event engine can go on. The compiled one has gone back to the last moment that it is sure of. */
export class Obstacle extends Error {}

/** The reason, if an obstacle stops the work. */
export function obstacleOf(work: () => void): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Obstacle) return error.message;
    throw error;
  }
}

/** A page's policy may forbid WebAssembly, and a small device may have no memory for it. */
export function askOfWebAssembly<Result>(request: () => Result): Result {
  try {
    return request();
  } catch (error) {
    throw new Obstacle(`WebAssembly refused: ${messageOf(error)}`);
  }
}
