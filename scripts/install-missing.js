// Lets `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { dependencies, devDependencies } = read('package.json');
const locked = read('package-lock.json').packages;

const isInstalled = (name) => {
  const folder = `node_modules/${name}`;
  return (
    existsSync(`${folder}/package.json`) && read(`${folder}/package.json`).version === locked[folder].version
  );
};

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing the packages that Pharos needs…');
  process.exit(
    spawnSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit', shell: true }).status ?? 1,
  );
}
