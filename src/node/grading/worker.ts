import { parentPort } from 'node:worker_threads';
import { inFile } from '../../base/problems.ts';
import type { MarkingJob } from '../../grading/mark.ts';
import type { SheetTest } from '../../testing/cases.ts';
import { runTests, type TestOptions } from '../../testing/run.ts';
import type { PathOptions } from '../disk-source.ts';
import { readPath } from '../read.ts';
import { describeError, FAILED, UNUSABLE } from '../status.ts';
import type { CaseReport, GradingError } from './report.ts';

export interface TestJob extends TestOptions, PathOptions {
  readonly file: string;
  /** The teacher's tests; without them each file runs its own. */
  readonly tests?: readonly SheetTest[];
}

export type TestStep = { readonly result: CaseReport } | { readonly error: GradingError };

/** For `pharos test` and for `pharos grade`. */
export type Job = TestJob | MarkingJob;

/** Each step is sent as it ends, so that those before a time-out still count. */
export type Message<Step> = { readonly step: Step } | 'done';

async function* testFile(job: TestJob): AsyncGenerator<TestStep> {
  const { file } = job;
  let count = 0;
  try {
    const { circuit, problems } = await readPath(file, job);
    const hasBench = problems.some(({ code }) => code === 'test-bench');
    const advice = hasBench
      ? ' Pharos does not run Verilog test benches: write the tests as a table or as scenarios.'
      : '';
    for await (const { name, sheet, passed, message, warnings, unreadable } of runTests(
      circuit,
      job.tests,
      job,
    )) {
      yield { result: { name, sheet, passed, message, warnings } };
      if (unreadable)
        yield { error: { message: inFile(file, `test "${name}", ${message}`), status: UNUSABLE } };
      count++;
    }
    if (count === 0)
      yield {
        error: {
          message: inFile(file, `it has no tests, and running none is a failure.${advice}`),
          status: FAILED,
        },
      };
  } catch (error) {
    yield { error: { message: describeError(error, file), status: UNUSABLE } };
  }
}

const send = (message: Message<unknown>): void => parentPort?.postMessage(message);

// What this throws ends the thread, and is reported as a crash of that job alone.
parentPort?.on('message', async (job: Job) => {
  const steps = 'file' in job ? testFile(job) : (await import('../../grading/mark.ts')).markHandIn(job);
  for await (const step of steps) send({ step });
  send('done');
});
