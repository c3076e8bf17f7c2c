import { existsSync, readdirSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../src/base/problems.ts';
import { didYouMean } from '../src/base/words.ts';
import type { BenchOptions, Suite } from './suite.ts';

const FOLDER = new URL('suites/', import.meta.url);
const SUITES = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'))
  .sort();
const USAGE = `Usage: npm run bench -- [SUITE…] [--iscas FOLDER]\nSuites: ${SUITES.join(', ')}`;

/** npm runs scripts in the project's folder, and says in `INIT_CWD` where the user was. */
function asFolder(path: string): string | undefined {
  const full = resolve(process.env.INIT_CWD ?? '.', path);
  return existsSync(full) && statSync(full).isDirectory() ? full : undefined;
}

function readArguments(): { names: string[]; options: BenchOptions; help: boolean } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { iscas: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
  });
  const names = positionals.filter((name) => SUITES.includes(name));
  let iscas: string | undefined;
  for (const path of [
    ...positionals.filter((name) => !SUITES.includes(name)),
    ...[values.iscas ?? []].flat(),
  ]) {
    iscas = asFolder(path);
    if (!iscas) throw new Error(`"${path}" is neither a suite nor a folder.${didYouMean(path, SUITES)}`);
  }
  return { names: names.length > 0 ? names : SUITES, options: { iscas }, help: values.help ?? false };
}

async function runSuites(names: readonly string[], options: BenchOptions): Promise<void> {
  console.log(`${cpus()[0]?.model.trim()}, ${cpus().length} cores, Node ${process.versions.node}`);
  for (const name of names) {
    try {
      const { default: suite } = (await import(new URL(`${name}.ts`, FOLDER).href)) as { default: Suite };
      console.log(`\n## ${suite.title} (${name})\n`);
      await suite.run(options);
    } catch (error) {
      console.error(`${name} failed: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}

try {
  const { names, options, help } = readArguments();
  if (help) console.log(USAGE);
  else await runSuites(names, options);
} catch (error) {
  console.error(`${messageOf(error)}\n${USAGE}`);
  process.exitCode = 2;
}
