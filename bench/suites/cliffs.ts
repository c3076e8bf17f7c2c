import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Circuit } from '../../src/document/circuit.ts';
import { elaborate } from '../../src/elaborate/elaborate.ts';
import type { Bus } from '../../src/netlist/cells.ts';
import { withCliffs } from '../cliffs/circuits.ts';
import type { Speed } from '../cliffs/runner.ts';
import { circuitFile, pharos } from '../engines/compare.ts';
import { flatVerilog } from '../engines/flat-verilog.ts';
import { readIscas } from '../engines/gates.ts';
import { icarus } from '../engines/outside.ts';
import { checkAgreement, race } from '../engines/race.ts';
import { selfDriving, SIGNATURE } from '../engines/self-driving.ts';
import type { Suite } from '../suite.ts';
import { inBundle } from '../support/bundle.ts';
import { median } from '../support/measure.ts';
import { printTable, printTargets, type Target } from '../support/table.ts';

/** One start can differ from the next by half. */
const START_TURNS = 7;

async function cliffs(plain: Circuit): Promise<Target[]> {
  const circuits = Object.entries({ plain, ...withCliffs(plain) });
  const files = circuits.map(([, circuit]) => circuitFile(circuit));
  const speeds = await inBundle<Speed[]>(new URL('../cliffs/runner.ts', import.meta.url), ...files);
  if (speeds.some(({ signature }) => signature !== speeds[0].signature))
    throw new Error('The signatures differ.');
  printTable(
    ['s5378', 'cycles a second', 'from file to cycle 2,000,000, s'],
    speeds.map(({ cycle, first }, place) => [circuits[place][0], 1 / cycle, first]),
  );
  return speeds.slice(1).map(({ cycle }, place) => ({
    measure: `s5378 against plain: ${circuits[place + 1][0]}`,
    value: speeds[0].cycle / cycle,
    unit: '×',
    atLeast: 0.5,
    aim: 0.9,
  }));
}

async function startUp(circuit: Circuit): Promise<Target> {
  const { netlist, top } = elaborate(circuit);
  const verilog = flatVerilog(netlist, top.net(SIGNATURE) as Bus);
  const launch = await pharos(circuit, 'compiled');
  const [ours, theirs]: number[][] = [[], []];
  for (let turn = 0; turn < START_TURNS; turn++) {
    const results = new Map([['Pharos', await race(launch, 0)]]);
    const other = icarus(verilog);
    if (other) results.set('Icarus', await race(other, 0));
    checkAgreement('s38417', results);
    for (const [name, { startSeconds }] of results) (name === 'Pharos' ? ours : theirs).push(startSeconds);
  }
  const icarusSeconds = theirs.length > 0 ? median(theirs) : undefined;
  printTable(['from file to first cycle, s', 'Pharos', 'Icarus'], [['s38417', median(ours), icarusSeconds]]);
  const value = icarusSeconds && median(ours) / icarusSeconds;
  return {
    measure: 's38417 from file to first cycle, against Icarus',
    value,
    unit: '×',
    atMost: 0.7,
    aim: 0.3,
  };
}

export default {
  title: 'What one odd part or timed mode costs, and start-up',
  async run({ iscas }) {
    if (iscas === undefined)
      return console.log('This needs the ISCAS netlists: name their folder with --iscas.');
    const read = (name: string): Circuit => {
      const file = join(iscas, `${name}.bench`);
      return selfDriving(readIscas(readFileSync(file, 'utf8'), file));
    };
    printTargets([...(await cliffs(read('s5378'))), await startUp(read('s38417'))]);
  },
} satisfies Suite;
