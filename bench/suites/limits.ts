import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { times } from '../../src/base/lists.ts';
import type { Suite } from '../suite.ts';
import { printTable } from '../support/table.ts';

/** Has the command say, as it ends, what it took. */
const METER = `data:text/javascript,process.on('exit', () => { const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage(); console.log(JSON.stringify([(userCPUTime + systemCPUTime) / 1e6, maxRSS / 1024])); })`;

/** Each sheet places the next `copies` times, and the last holds `leaves`. */
function nested(depth: number, copies: number, leaves: readonly object[]): string {
  const place = (level: number): object[] =>
    times(copies, (copy) => ({ id: `U${copy}`, type: 'subcircuit', sheet: `s${level + 1}` }));
  return JSON.stringify({
    pharos: 1,
    sheets: times(depth + 1, (level) => ({
      name: `s${level}`,
      parts: level < depth ? place(level) : leaves,
    })),
  });
}

const many = (count: number, part: object): object[] =>
  times(count, (index) => ({ id: `P${index}`, ...part }));

const CASES: Readonly<Record<string, () => string | Uint8Array>> = {
  'forty sheets that each place the next twice.json': () => nested(40, 2, many(1, { type: 'not' })),
  '5,000 sheets deep.json': () => nested(5000, 1, []),
  'too many cells.json': () => nested(2, 100, many(50, { type: 'decoder', outputs: 16 })),
  'too many pin bits.json': () => nested(2, 100, many(50, { type: 'and', inputs: 64, width: 64 })),
  'too many memory words.json': () => nested(1, 1000, many(10, { type: 'ram', addressWidth: 24, width: 64 })),
  'a file of 100 MB.json': () => ' '.repeat(100e6),
  'a zip of 500 MB.zip': () => zipSync({ 'a.pharos.json': new Uint8Array(500e6) }, { level: 1 }),
};

export default {
  title: 'Refusals past the limits',
  run() {
    spawnSync('npm', ['run', '-s', 'build:node']);
    const folder = mkdtempSync(join(tmpdir(), 'pharos-limits-'));
    const rows = Object.entries(CASES).map(([name, make]) => {
      writeFileSync(join(folder, name), make());
      const { stdout, stderr } = spawnSync(
        process.execPath,
        ['--import', METER, 'dist/node/cli.js', 'run', join(folder, name)],
        { encoding: 'utf8' },
      );
      if (!/limit|more than/.test(stderr)) throw new Error(`${name} was not refused at a limit: ${stderr}`);
      return [name.replace(/\.\w+$/, ''), ...(JSON.parse(stdout) as number[])];
    });
    rmSync(folder, { recursive: true });
    printTable(['file', 'seconds', 'peak MB'], rows);
  },
} satisfies Suite;
