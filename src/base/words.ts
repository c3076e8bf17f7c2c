import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 200;

/** ` Did you mean "x"?` with the known names that are most like `name`, to follow a sentence; empty if none is known. */
export function didYouMean(name: string, known: Iterable<string>, most = 1): string {
  const wanted = name.slice(0, LONGEST_COMPARED).toLowerCase();
  const scored = Array.from(known, (candidate) => {
    const lower = candidate.slice(0, LONGEST_COMPARED).toLowerCase();
    const related = lower.startsWith(wanted) || wanted.startsWith(lower);
    return { quoted: `"${candidate}"`, score: distance(wanted, lower) * (related ? 0.4 : 1) };
  }).sort((a, b) => a.score - b.score);
  const nearest = scored.slice(0, most).map(({ quoted }) => quoted);
  return nearest.length > 0 ? ` Did you mean ${listOf(nearest, 'or')}?` : '';
}

/** `a, b and c`; a long list is cut. */
export function listOf(items: readonly string[], conjunction = 'and', most = 8): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** `1,500,000`. */
export function formatCount(count: number): string {
  // The first `toLocaleString` loads its data, which takes a twentieth of a short command's time.
  return Number.isInteger(count) && Math.abs(count) < 1000 ? String(count) : count.toLocaleString('en');
}

/** `1 bit`, `8 bits`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** Orders text by code unit: the same on every machine, unlike a locale's order. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Text for a message, cut short if it is long. */
export function shortened(text: string, most = 40): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** Any value from a file or a caller, so that `"1"` does not look like `1`. */
export function shownValue(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`;
  return shortened((typeof value === 'number' ? undefined : JSON.stringify(value)) ?? String(value));
}
