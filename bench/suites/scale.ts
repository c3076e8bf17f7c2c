import { circuitFile } from '../engines/compare.ts';
import { randomGates } from '../engines/gates.ts';
import { selfDriving } from '../engines/self-driving.ts';
import type { Suite } from '../suite.ts';
import { inBundle } from '../support/bundle.ts';
import { figure, printTable, printTargets } from '../support/table.ts';

const GATES = { small: 20_000, large: 200_000 };
/** 200 cycles of the generated circuits' clock. */
const SPAN = '200us';

interface Usage {
  readonly seconds: number;
  readonly megabytes: number;
}

export default {
  title: 'Large netlists from the command line',
  async run() {
    const files = [GATES.small, GATES.large].map((gates) => circuitFile(selfDriving(randomGates(gates))));
    const rows: { engine: string; small: Usage; large: Usage }[] = [];
    for (const engine of ['event', 'compiled']) {
      const run = (file: string): Promise<Usage> =>
        inBundle(
          new URL('../engines/command-runner.ts', import.meta.url),
          'run',
          file,
          '--for',
          SPAN,
          '--engine',
          engine,
          '--print',
          'clk',
        );
      rows.push({ engine, small: await run(files[0]), large: await run(files[1]) });
    }
    const [small, large] = [GATES.small, GATES.large].map(figure);
    printTable(
      ['engine', `${small} gates, s`, `${large} gates, s`, `${small} gates, MB`, `${large} gates, MB`],
      rows.map((row) => [
        row.engine,
        row.small.seconds,
        row.large.seconds,
        row.small.megabytes,
        row.large.megabytes,
      ]),
    );
    printTargets(
      rows.flatMap((row) => [
        {
          measure: `${row.engine}: time, ${large} against ${small} gates`,
          value: row.large.seconds / row.small.seconds,
          unit: '×',
          atMost: 12,
        },
        {
          measure: `${row.engine}: peak memory, ${large} gates`,
          value: row.large.megabytes,
          unit: 'MB',
          atMost: 1024,
        },
      ]),
    );
  },
} satisfies Suite;
