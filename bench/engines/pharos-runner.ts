import { readSync, writeSync } from 'node:fs';
import type { EngineKind } from '../../src/engine/engine.ts';
import { readCircuit, Simulation } from '../../src/node/index.ts';

// Runs a self-driving circuit through the public library, and speaks as `race.ts` expects.

const [file, engine, signature] = process.argv.slice(2) as [string, EngineKind, string];
const simulation = await Simulation.start(await readCircuit(file), { engine });
for (let cycles = 0, goal = 1; ; cycles = goal, goal *= 2) {
  simulation.tick(goal - cycles);
  if (simulation.engine !== engine) throw new Error(`The ${engine} engine did not stay at work.`);
  writeSync(1, `${goal} ${simulation.bits(signature)}\n`);
  if (readSync(0, Buffer.alloc(1)) === 0) break;
}
