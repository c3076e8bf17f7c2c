import { LIMITS } from './limits.ts';
import { CircuitError, inFile } from './problems.ts';

export function refuseOversized(byteCount: number, file?: string): void {
  if (byteCount <= LIMITS.fileBytes) return;
  throw new CircuitError(inFile(file, `it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`));
}

function encodingOf([first, second]: Uint8Array): string {
  // Without a byte-order mark, the zero half of the first character gives UTF-16 away.
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return 'utf-16be';
  return 'utf-8';
}

/** Drops a byte-order mark and makes every line end in `\n`. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF+/, '').replace(/\r+\n?/g, '\n');
}

/** The one way from a file's bytes to its text: UTF-8 or UTF-16, with any line ends. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  refuseOversized(bytes.length, file);
  const encoding = encodingOf(bytes);
  try {
    return cleanText(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    const lossy = cleanText(new TextDecoder(encoding).decode(bytes));
    const place = describeOffset(lossy, lossy.indexOf('\uFFFD'));
    throw new CircuitError(
      inFile(file, `${place}: this is not ${encoding.toUpperCase()} text. Save it as UTF-8.`),
    );
  }
}

/** `line 3, column 7`. */
export function describeOffset(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}
