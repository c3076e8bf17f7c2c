import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeAtomically } from '../../src/node/files.ts';
import { folderWith } from '../support/command.ts';

it.skipIf(process.platform === 'win32')(
  'leaves a shared file writable by all who could write it',
  async () => {
    const path = join(folderWith({ 'shared.txt': 'old' }), 'shared.txt');
    chmodSync(path, 0o666);
    await writeAtomically(path, 'new');
    expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o666]);
  },
);
