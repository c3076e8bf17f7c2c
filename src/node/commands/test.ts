import { resolve } from 'node:path';
import { CircuitError, inFile } from '../../base/problems.ts';
import { TextError } from '../../base/syntax.ts';
import { decodeText } from '../../base/text.ts';
import { extensionOf, stemOf } from '../../formats/source/paths.ts';
import { isHdl } from '../../formats/hdl/reading/languages.ts';
import { CIRCUIT_EXTENSIONS } from '../../formats/file-kinds.ts';
import { casesOf, type SheetTest, testsOf } from '../../testing/cases.ts';
import type { TestOptions } from '../../testing/run.ts';
import { needBytes } from '../files.ts';
import { asCsv, asJson, asJunit, asTable } from '../grading/formats.ts';
import { testAll } from '../grading/pool.ts';
import { reportStatus } from '../grading/report.ts';
import { INTERRUPTED } from '../status.ts';
import { writeAtomically } from '../write.ts';
import { type HdlFlags, readOptionsOf } from './hdl-flags.ts';
import { findInputs, inputFile } from './inputs.ts';
import { print, refuseToOverwrite, writeAll } from './outputs.ts';
import { interruption, showProgress } from './progress.ts';

export interface TestCommandOptions extends TestOptions, HdlFlags {
  readonly tests?: string;
  readonly json?: boolean;
  readonly junit?: string;
  readonly csv?: string;
  readonly timeout: number;
  readonly jobs: number;
}

/** A table or scenarios, or the tests inside a circuit. Mistakes show here, before anyone is graded. */
async function readTests(file: string): Promise<SheetTest[]> {
  if (isHdl(file))
    throw new CircuitError(
      inFile(
        file,
        'Pharos does not run Verilog or VHDL test benches. Write the tests as a table or as scenarios.',
      ),
    );
  const isCircuit = CIRCUIT_EXTENSIONS.includes(extensionOf(file));
  const tests = isCircuit
    ? testsOf(await (await import('../read.ts')).readCircuit(file))
    : [{ name: stemOf(file), lines: decodeText(await needBytes(file), file).split('\n') }];
  for (const test of tests) {
    try {
      casesOf(test);
    } catch (error) {
      if (!(error instanceof TextError)) throw error;
      throw new CircuitError(
        inFile(file, isCircuit ? `test "${test.name}", ${error.message}` : error.message),
      );
    }
  }
  return tests;
}

export async function test(paths: readonly string[], options: TestCommandOptions): Promise<number> {
  const { engine, seed, junit, csv } = options;
  const testFile = options.tests === undefined ? undefined : await inputFile(options.tests);
  const tests = testFile === undefined ? undefined : await readTests(testFile);
  const found = await findInputs(paths, options);
  const files = found.inputs.map(({ file }) => file);
  await refuseToOverwrite(testFile === undefined ? files : [...files, testFile], [junit, csv]);
  // With --tests the files are other people's, and none may pass by reading another.
  const jobs = found.inputs.map(({ file, root }) => ({
    file,
    root: tests && root,
    tests,
    engine,
    seed,
    ...readOptionsOf(options),
  }));
  const signal = interruption();
  showProgress(0, files.length);
  const reports = await testAll(jobs, {
    threads: options.jobs,
    limitSeconds: options.timeout,
    signal,
    progress: (done) => showProgress(done, files.length),
  });
  showProgress(files.length, files.length);
  const own = [testFile, junit, csv].map((path) => path && resolve(path));
  const passedOver = found.passedOver.filter((path) => !own.includes(resolve(path)));
  for (const { error } of reports) if (error) console.error(error.message);
  for (const what of passedOver) console.error(`Passed over, as no circuit that Pharos opens: ${what}`);
  const written = await writeAll([
    () => junit !== undefined && writeAtomically(junit, asJunit(reports)),
    () => csv !== undefined && writeAtomically(csv, asCsv(reports)),
    () => print((options.json ? asJson : asTable)(reports)),
  ]);
  return signal.aborted
    ? INTERRUPTED
    : reports.reduce((status, report) => Math.max(status, reportStatus(report)), written);
}
