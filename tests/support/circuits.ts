import { parseCircuit } from '../../src/document/read.ts';
import { Simulation } from '../../src/simulation/simulation.ts';

/** A circuit, read as a file would be, from the parts of its main sheet and those of other sheets by name. */
export function circuitOf(parts: object[], sheets: Record<string, object[]> = {}, rest: object = {}) {
  const all = Object.entries({ main: parts, ...sheets }).map(([name, parts]) => ({ name, parts }));
  return parseCircuit(JSON.stringify({ pharos: 1, ...rest, sheets: all }));
}

export function simulate(parts: object[], sheets: Record<string, object[]> = {}, rest: object = {}) {
  return Simulation.start(circuitOf(parts, sheets, rest));
}

export const part = (id: string, type: string, pins: Record<string, string> = {}, settings: object = {}) => ({
  id,
  type,
  ...settings,
  pins,
});
export const input = (id: string, width = 1) => part(id, 'input', { out: id }, { width });
export const output = (id: string, width = 1) => part(id, 'output', { in: id }, { width });
