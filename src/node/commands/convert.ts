import { CircuitError, inFile } from '../../base/problems.ts';
import { formatCircuit } from '../../document/write.ts';
import { extensionOf } from '../../formats/paths.ts';
import { writeAtomically } from '../files.ts';
import { readPath } from '../read.ts';
import { describeProblem, WELL } from '../status.ts';

export async function convert(input: string, output: string): Promise<number> {
  if (extensionOf(output) !== '.json')
    throw new CircuitError(inFile(output, 'its name must end in .pharos.json.'));
  const { circuit, problems } = await readPath(input);
  await writeAtomically(output, formatCircuit(circuit));
  for (const problem of problems) console.error(describeProblem(input, problem));
  return WELL;
}
