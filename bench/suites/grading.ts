import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { times } from '../../src/base/lists.ts';
import type { Suite } from '../suite.ts';
import { printTargets } from '../support/table.ts';

const HAND_INS = 100;

export default {
  title: 'Grading a class',
  run() {
    execFileSync('npm', ['run', '-s', 'build:node']);
    const folder = mkdtempSync(join(tmpdir(), 'pharos-class-'));
    times(HAND_INS, (index) =>
      copyFileSync('circuits/ludo.pharos.json', join(folder, `${index}.pharos.json`)),
    );
    const began = performance.now();
    const printed = execFileSync(
      process.execPath,
      ['dist/node/cli.js', 'test', folder, '--tests', 'circuits/ludo.scenarios'],
      { encoding: 'utf8' },
    );
    const value = (performance.now() - began) / 1000;
    rmSync(folder, { recursive: true });
    console.log(printed.trim().split('\n').at(-1));
    printTargets([
      {
        measure: `${HAND_INS} Ludo hand-ins on ${availableParallelism()} cores, by the wall clock`,
        value,
        unit: 's',
        atMost: 60,
      },
    ]);
  },
} satisfies Suite;
