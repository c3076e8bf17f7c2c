import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

/** A new folder that is gone when the benchmark ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'pharos-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Builds a script as a release would be, so that no time or memory goes into translating TypeScript. */
export async function bundle(
  script: URL,
  target: 'node' | 'browser',
): Promise<{ folder: string; entry: string }> {
  const folder = scratchFolder();
  const names = { entryFileNames: 'entry.mjs', chunkFileNames: '[name]-[hash].mjs' };
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ...{ outDir: folder, emptyOutDir: false, minify: false, modulePreload: false, ssr: target === 'node' },
      rolldownOptions: { input: fileURLToPath(script), output: names, preserveEntrySignatures: 'strict' },
    },
  });
  return { folder, entry: join(folder, 'entry.mjs') };
}
