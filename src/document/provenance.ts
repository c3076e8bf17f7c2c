import { errorOf } from '../base/problems.ts';
import type { Circuit } from './circuit.ts';
import { describeFileFault, fileFaults } from './validate.ts';

const files = new WeakMap<Circuit, string | undefined>();

/** Notes that a circuit is sound, and which file it came from. */
export function markRead(circuit: Circuit, file: string | undefined): Circuit {
  files.set(circuit, file);
  return circuit;
}

export function fileOf(circuit: Circuit): string | undefined {
  return files.get(circuit);
}

/** Holds a circuit that a program made itself to the rules of a file. */
export function checkUnlessRead(circuit: Circuit): void {
  if (files.has(circuit)) return;
  const faults = fileFaults(circuit);
  if (faults.length > 0) throw errorOf(faults.map((fault) => describeFileFault(circuit, fault)));
}
