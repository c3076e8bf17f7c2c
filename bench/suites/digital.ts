import type { Suite } from '../suite.ts';
import { inBundle } from '../support/bundle.ts';
import { printTable, printTargets } from '../support/table.ts';

const SCRIPT = new URL('../support/open-digital.ts', import.meta.url);

export default {
  title: 'Opening a large file from Digital, in a fresh process',
  async run() {
    const results = [await inBundle<number[]>(SCRIPT, '49'), await inBundle<number[]>(SCRIPT, '196')];
    printTable(['parts', 'read and place (s)', 'route (s)', 'start (s)', 'wait until drawn (s)'], results);
    // The stages are in processor time, which in a fresh process also counts the compiler's own threads.
    const [parts, , , , waited] = results[0];
    printTargets([
      { measure: `a ${parts}-part file, wait until drawn`, value: waited, unit: 's', atMost: 2 },
    ]);
  },
} satisfies Suite;
