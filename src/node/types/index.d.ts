import type { Circuit } from './library.js';

export * from './library.js';

/** Reads a file in any format that Pharos knows, with the files that it refers to. Rejects with a `CircuitError`. */
export declare function readCircuit(path: string | URL): Promise<Circuit>;
