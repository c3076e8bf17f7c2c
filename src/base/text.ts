import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { LIMITS } from './limits.ts';
import { CircuitError, inFile } from './problems.ts';

export function refuseOversized(byteCount: number, file?: string): void {
  if (byteCount <= LIMITS.fileBytes) return;
  throw new CircuitError(inFile(file, `it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`));
}

/** Drops a byte-order mark and makes every line end in `\n`. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF+/, '').replace(/\r+\n?/g, '\n');
}

/** A file's text: UTF-8, or UTF-16 after a byte-order mark. Any other byte becomes U+FFFD. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  refuseOversized(bytes.length, file);
  return cleanText(legacyHookDecode(bytes));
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
