import { readCircuit, Simulation } from '../../src/node/index.ts';
import { peakMegabytes, timed } from '../support/measure.ts';

const [file, warmUp, span] = process.argv.slice(2);
const { result: simulation, seconds: start } = await timed(async () => {
  const started = await Simulation.start(await readCircuit(file));
  started.tick();
  return started;
});
simulation.run(`${warmUp}s`);
const steady = await timed(() => simulation.run(`${span}s`));
console.log(JSON.stringify({ start, steady: steady.seconds, megabytes: peakMegabytes() }));
