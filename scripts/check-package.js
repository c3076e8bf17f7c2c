// Installs Pharos outside the checkout, from `npm pack` and from a git URL, and uses it there as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const PROGRAM = `
import { readCircuit, Simulation } from 'pharos-sim';
const sim = await Simulation.start(await readCircuit('node_modules/pharos-sim/circuits/ludo.pharos.json'));
sim.set('Start', 1);
sim.run('50ms');
console.log(sim.segments('status_0'));
`;
const LUDO = 'node_modules/pharos-sim/circuits/ludo.pharos.json';
const TSC = resolve('node_modules/typescript/bin/tsc');

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

async function checkServer(cwd) {
  // In a process group of its own, so that npx's child ends with it.
  const server = spawn('npx', ['--no-install', 'pharos', '--port', '0'], {
    cwd,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const [url] = /http:\S+/.exec(String(line));
    const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text());
    assert.equal((await fetch(new URL(script, url))).status, 200);
  } finally {
    process.kill(-server.pid);
  }
}

async function check(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run(folder, 'npm', 'install', '--prefer-offline', '--loglevel=error', source);
  const installed = join(folder, 'node_modules/pharos-sim');
  assert.deepEqual(readdirSync(installed).sort(), [
    'LICENSE',
    'README.md',
    'circuits',
    'dist',
    'package.json',
  ]);
  for (const part of ['app', 'node'])
    assert.ok(existsSync(join(installed, 'dist', part, 'THIRD-PARTY-LICENSES.md')));

  const pharos = (...args) => run(folder, 'npx', '--no-install', 'pharos', ...args);
  assert.equal(
    pharos('run', LUDO, '--set', 'Start=1', '--for', '50ms', '--print', 'status_0'),
    'status_0 = abefg\n',
  );
  assert.match(pharos('test', LUDO), / 0 failed/);
  writeFileSync(join(folder, 'use.ts'), PROGRAM);
  run(folder, process.execPath, TSC, '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts');
  assert.equal(run(folder, process.execPath, 'use.js'), 'abefg\n');
  await checkServer(folder);
  console.log(`The package works from ${source}`);
}

const scratch = mkdtempSync(join(tmpdir(), 'pharos-package-'));
try {
  run('.', 'npm', 'pack', '--loglevel=error', '--pack-destination', scratch);
  await check(join(scratch, 'packed'), join(scratch, readdirSync(scratch)[0]));
  await check(
    join(scratch, 'cloned'),
    `git+${pathToFileURL('.')}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
