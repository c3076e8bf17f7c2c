// What the package offers everywhere; Node adds `readCircuit`.
export { CircuitError } from '../base/problems.ts';
export type { Circuit } from '../document/circuit.ts';
export { parseCircuit } from '../document/read.ts';
export { formatCircuit } from '../document/write.ts';
export { Simulation } from './simulation.ts';
