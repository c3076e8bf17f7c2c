/** Case, spaces and signs do not count: `7seg bcd` finds `7SEG-BCD`. */
function plain(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}

/** Lower is better, and Infinity is no match. */
function distanceOf(query: string, name: string): number {
  const [wanted, have] = [plain(query), plain(name)];
  if (name === query) return -1;
  if (wanted === '') return name.includes(query) ? 3 : Infinity;
  const surplus = Math.min(have.length, 99) / 100;
  if (have === wanted) return 0;
  if (have.startsWith(wanted)) return 1 + surplus;
  const words = wordsOf(name);
  if (wordsOf(query).every((start) => words.some((word) => word.startsWith(start)))) return 2 + surplus;
  return have.includes(wanted) ? 3 + surplus : Infinity;
}

export interface Searchable {
  readonly names: readonly string[];
  /** Searched too, but any match of a name comes first. */
  readonly about?: string;
}

const ABOUT_PENALTY = 4;

/** The items that match, best first; all of them, as they stand, for an empty query. */
export function search<Item extends Searchable>(items: readonly Item[], text: string): readonly Item[] {
  const query = text.trim();
  if (query === '') return items;
  const scored = items.map((item) => ({
    item,
    distance: Math.min(
      ...item.names.map((name) => distanceOf(query, name)),
      ABOUT_PENALTY + distanceOf(query, item.about ?? ''),
    ),
  }));
  return scored
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ item }) => item);
}
