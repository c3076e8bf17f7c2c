import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

let scratch: string | undefined;

/** A new folder that is gone when the benchmark ends. */
export function scratchFolder(): string {
  if (scratch === undefined) {
    const root = (scratch = mkdtempSync(join(tmpdir(), 'pharos-bench-')));
    process.once('exit', () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratch, 'part-'));
}

interface Bundle {
  readonly folder: string;
  readonly entry: string;
}

const bundles = new Map<string, Promise<Bundle>>();

/** Builds a script as a release would be, so that no time or memory goes into translating TypeScript. */
export function bundle(script: URL, target: 'node' | 'browser'): Promise<Bundle> {
  const built = bundles.get(`${target} ${script}`) ?? buildBundle(script, target);
  bundles.set(`${target} ${script}`, built);
  return built;
}

async function buildBundle(script: URL, target: 'node' | 'browser'): Promise<Bundle> {
  const folder = scratchFolder();
  const names = { entryFileNames: 'entry.mjs', chunkFileNames: '[name]-[hash].mjs' };
  const output = { ...names, minify: { compress: false, mangle: false } };
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ...{ outDir: folder, emptyOutDir: false, modulePreload: false, ssr: target === 'node' },
      rolldownOptions: { input: fileURLToPath(script), output, preserveEntrySignatures: 'strict' },
    },
  });
  return { folder, entry: join(folder, 'entry.mjs') };
}

/** Bundles a script and runs it in a process of its own. The last line that it prints is JSON. */
export async function inBundle<Result>(script: URL, ...args: string[]): Promise<Result> {
  const { entry } = await bundle(script, 'node');
  const lines = execFileSync(process.execPath, [entry, ...args], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return JSON.parse(lines[lines.length - 1]) as Result;
}
