import { CircuitError, inFile } from '../../base/problems.ts';
import { didYouMean, listOf } from '../../base/words.ts';
import { type Circuit, findSheet } from '../../document/circuit.ts';
import { formatCircuit } from '../../document/write.ts';
import { extensionOf } from '../../formats/paths.ts';
import { writeAtomically } from '../files.ts';
import { readPath } from '../read.ts';
import { describeError, describeProblem, WELL } from '../status.ts';

export interface ConvertOptions {
  readonly sheet?: string;
}

type Writer = (circuit: Circuit, options: ConvertOptions) => Promise<string>;

const writeSvg: Writer = async (circuit, { sheet: name = circuit.sheets[0].name }) => {
  const sheet = findSheet(circuit, name);
  if (!sheet)
    throw new CircuitError(
      `there is no sheet "${name}".${didYouMean(
        name,
        circuit.sheets.map((each) => each.name),
      )}`,
    );
  const [{ layOutSheet }, { sheetToSvg }] = await Promise.all([
    import('../../schematic/layout.ts'),
    import('../../schematic/svg.ts'),
  ]);
  return sheetToSvg(circuit, (await layOutSheet(circuit, sheet)).sheet);
};

const WRITERS: ReadonlyMap<string, Writer> = new Map<string, Writer>([
  ['.json', async (circuit) => formatCircuit(circuit)],
  ['.svg', writeSvg],
]);

export async function convert(input: string, output: string, options: ConvertOptions): Promise<number> {
  const write = WRITERS.get(extensionOf(output));
  if (!write)
    throw new CircuitError(
      inFile(
        output,
        `its name must end in ${listOf([...WRITERS.keys()], 'or').replace('.json', '.pharos.json')}.`,
      ),
    );
  const { circuit, problems } = await readPath(input);
  const text = await write(circuit, options).catch((error) => {
    throw new CircuitError(describeError(error, input));
  });
  await writeAtomically(output, text);
  for (const problem of problems) console.error(describeProblem(input, problem));
  return WELL;
}
