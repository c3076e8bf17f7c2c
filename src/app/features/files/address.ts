const OPENERS = ['circuit', 'work', 'new'] as const;

/** Makes the page's address say what a reload should open; without a key, what the bare address opens. */
export function setAddress(key?: (typeof OPENERS)[number], value = ''): void {
  const url = new URL(location.href);
  for (const opener of OPENERS) url.searchParams.delete(opener);
  if (key) url.searchParams.set(key, value);
  url.hash = '';
  history.replaceState(null, '', url.href.replace(/=$/, ''));
}
