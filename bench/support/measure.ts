import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** The processor time of this process so far, on all its threads. */
export function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** What some work gives, and the processor time that it takes. */
export async function timed<Result>(
  work: () => Result | Promise<Result>,
): Promise<{ result: Result; seconds: number }> {
  const start = processorSeconds();
  const result = await work();
  return { result, seconds: processorSeconds() - start };
}

export function peakMegabytes(): number {
  return process.resourceUsage().maxRSS / 1024;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Runs a script in a process of its own, so that it starts cold and its peak memory is its own. It prints JSON. */
export function inFreshProcess<Result>(script: URL, ...args: string[]): Result {
  const command = [...process.execArgv, fileURLToPath(script), ...args];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' })) as Result;
}
