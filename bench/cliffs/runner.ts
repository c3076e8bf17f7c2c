import { readCircuit, Simulation } from '../../src/node/index.ts';
import { SIGNATURE } from '../engines/self-driving.ts';
import { processorSeconds, timed } from '../support/measure.ts';

// Runs some self-driving circuits in turns, so that a change in the machine's load meets them alike.

export interface Speed {
  /** Processor seconds: for the first `CYCLES.first` cycles with start-up, and for one of the later cycles. */
  readonly first: number;
  readonly cycle: number;
  readonly signature: string;
}

const CYCLES = { first: 2_000_000, turn: 100_000 };
const TURNS = 10;

const runs = [];
for (const file of process.argv.slice(2)) {
  const start = processorSeconds();
  const simulation = await Simulation.start(await readCircuit(file));
  simulation.tick(CYCLES.first);
  runs.push({ simulation, first: processorSeconds() - start, seconds: 0 });
}
for (let turn = 0; turn < TURNS; turn++)
  for (const run of runs) run.seconds += (await timed(() => run.simulation.tick(CYCLES.turn))).seconds;
const speeds = runs.map(({ simulation, first, seconds }): Speed => ({
  first,
  cycle: seconds / (TURNS * CYCLES.turn),
  signature: simulation.bits(SIGNATURE),
}));
console.log(JSON.stringify(speeds));
