export * from '../simulation/library.ts';
export { readCircuit } from './read.ts';
