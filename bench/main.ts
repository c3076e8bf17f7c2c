import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '../src/base/problems.ts';
import { didYouMean } from '../src/base/words.ts';
import { type BenchOptions, loadSuite, SUITE_FOLDER } from './suite.ts';
import { printMedians, type Report } from './support/table.ts';

const SUITES = readdirSync(SUITE_FOLDER)
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'))
  .sort();
const USAGE = `Usage: npm run bench -- [SUITE…] [--runs N] [--iscas FOLDER] [--against COMMIT]\nSuites: ${SUITES.join(', ')}`;

/** npm runs scripts in the project's folder, and says in `INIT_CWD` where the user was. */
function asFolder(path: string): string | undefined {
  const full = resolve(process.env.INIT_CWD ?? '.', path);
  return existsSync(full) && statSync(full).isDirectory() ? full : undefined;
}

function readArguments(): { names: string[]; options: BenchOptions; help: boolean } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      iscas: { type: 'string' },
      runs: { type: 'string', default: '3' },
      against: { type: 'string', default: '8a5a8ba' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1) throw new Error('--runs must be a whole number from 1 up.');
  const names = positionals.filter((name) => SUITES.includes(name));
  let iscas: string | undefined;
  for (const path of [
    ...positionals.filter((name) => !SUITES.includes(name)),
    ...[values.iscas ?? []].flat(),
  ]) {
    iscas = asFolder(path);
    if (!iscas) throw new Error(`"${path}" is neither a suite nor a folder.${didYouMean(path, SUITES)}`);
  }
  return {
    names: names.length > 0 ? names : SUITES,
    options: { iscas, runs, against: values.against },
    help: values.help ?? false,
  };
}

/** Each run has a fresh process, so that none profits from code that an earlier one has warmed up. */
async function runOnce(
  name: string,
  options: BenchOptions,
  showsNotes: boolean,
): Promise<Report[] | undefined> {
  const child = fork(new URL('run-suite.ts', import.meta.url), [name, JSON.stringify(options)], {
    serialization: 'advanced',
    // Where this is set, Node parses every certificate as it starts, which more than doubles its start-up.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: ['ignore', showsNotes ? 'inherit' : 'ignore', 'inherit', 'ipc'],
  });
  const reports: Report[] = [];
  child.on('message', (report) => reports.push(report as Report));
  const [status] = await once(child, 'close');
  return status === 0 ? reports : undefined;
}

async function runSuite(name: string, options: BenchOptions): Promise<void> {
  const suite = await loadSuite(name);
  const count = suite.once ? 1 : options.runs;
  console.log(`\n## ${suite.title} (${name}${count > 1 ? `, medians of ${count} runs` : ''})\n`);
  const runs: Report[][] = [];
  while (runs.length < count) {
    const reports = await runOnce(name, options, runs.length === 0);
    if (!reports) {
      process.exitCode = 1;
      return;
    }
    runs.push(reports);
  }
  printMedians(runs);
}

async function runSuites(names: readonly string[], options: BenchOptions): Promise<void> {
  console.log(`${cpus()[0]?.model.trim()}, ${cpus().length} cores, Node ${process.versions.node}`);
  for (const name of names) await runSuite(name, options);
}

try {
  const { names, options, help } = readArguments();
  if (help) console.log(USAGE);
  else await runSuites(names, options);
} catch (error) {
  console.error(`${messageOf(error)}\n${USAGE}`);
  process.exitCode = 2;
}
