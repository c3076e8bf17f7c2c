import type { TestResult } from '../../../simulation/tests/run.ts';
import type { Failure } from '../../../simulation/tests/source.ts';
import { shell } from '../../state/shell.svelte.ts';
import type { ListedTest } from './testing.svelte.ts';

export async function showWaveform(_test: ListedTest, _result: TestResult, _failure: Failure): Promise<void> {
  shell.panel = 'analyser';
}
