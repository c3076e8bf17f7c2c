// `npm start`: builds Pharos if the sources are newer than the build, then runs `pharos serve`.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = ['src', 'circuits', 'static', 'index.html', 'package-lock.json', 'vite.config.ts'];
const BUILT = ['dist/app/index.html', 'dist/node/cli.js'];

function lastChange(path) {
  const status = statSync(path);
  const inside = status.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(status.mtimeMs, ...inside);
}

const changed = Math.max(...SOURCES.map(lastChange));
if (BUILT.some((path) => !existsSync(path) || lastChange(path) < changed)) {
  console.error('Building Pharos…');
  const { status } = spawnSync('npm run -s build', { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}
process.argv.splice(2, 0, 'serve');
await import('../dist/node/cli.js');
