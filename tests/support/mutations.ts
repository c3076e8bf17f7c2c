import fc from 'fast-check';

/** A text with a few stretches cut, copied or replaced by some of `pieces`. */
export function mutationsOf(text: string, pieces: string[]) {
  const change = fc.tuple(fc.nat(), fc.nat(12), fc.oneof(fc.constantFrom('', ...pieces), fc.nat()));
  return fc.noBias(fc.array(change, { minLength: 1, maxLength: 3 })).map((changes) =>
    changes.reduce((result, [at, length, put]) => {
      const start = at % (result.length + 1);
      const inserted = typeof put === 'string' ? put : text.slice(put % text.length).slice(0, 20);
      return result.slice(0, start) + inserted + result.slice(start + length);
    }, text),
  );
}
