export function pegsOf(code: number) {
  return [0, 3, 6, 9].map((shift) => (code >> shift) & 7);
}

export function codeOf(pegs: readonly number[]) {
  return pegs.reduce((code, peg, index) => code | (peg << (3 * index)), 0);
}

/** The pegs in the right place, and those of a right colour in the wrong place. */
export function score(secretCode: number, guessCode: number, classic: boolean) {
  const [secret, guess] = [pegsOf(secretCode), pegsOf(guessCode)];
  const placed = guess.filter((peg, index) => peg === secret[index]).length;
  if (!classic) return [placed, guess.filter((peg) => secret.includes(peg)).length - placed];
  const count = (pegs: number[], colour: number) => pegs.filter((peg) => peg === colour).length;
  let shared = 0;
  for (const colour of new Set(guess)) shared += Math.min(count(guess, colour), count(secret, colour));
  return [placed, shared - placed];
}
