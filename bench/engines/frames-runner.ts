import { readFileSync } from 'node:fs';
import { parseCircuit, Simulation } from '../../src/simulation/library.ts';
import { playInPharos } from '../../tests/hdl/pacman-frames.ts';
import { timed } from '../support/measure.ts';

const [file, frames] = process.argv.slice(2);
const start = await timed(() => Simulation.start(parseCircuit(readFileSync(file, 'utf8'))));
const play = await timed(() => playInPharos(start.result, Number(frames)));
console.log(JSON.stringify({ start: start.seconds, seconds: play.seconds, checksums: play.result }));
