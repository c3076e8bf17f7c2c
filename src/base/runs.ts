/** A row of words, run-length encoded: a word, how many times it comes, the next word, and so on. No count is 0. */
export type Runs = Uint32Array;

export function lengthOf(runs: Runs): number {
  let length = 0;
  for (let at = 1; at < runs.length; at += 2) length += runs[at];
  return length;
}

export function forEachWord(runs: Runs, take: (word: number) => void): void {
  for (let at = 0; at < runs.length; at += 2) for (let left = runs[at + 1]; left > 0; left--) take(runs[at]);
}

/** A copy without the first `count` words. */
export function withoutFirst(runs: Runs, count: number): Runs {
  let [at, left] = [0, count];
  for (; at < runs.length && left >= runs[at + 1]; at += 2) left -= runs[at + 1];
  const rest = runs.slice(at);
  if (rest.length > 0) rest[1] -= left;
  return rest;
}
