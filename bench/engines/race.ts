import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { peakMegabytes } from '../support/measure.ts';

/** How to start one simulator on one circuit. */
export interface Launch {
  readonly command: readonly string[];
  /** The processor time that went into compiling it. */
  readonly buildSeconds: number;
}

export interface Result {
  readonly cyclesPerSecond: number;
  readonly startSeconds: number;
  readonly megabytes: number;
  /** After 1, 2, 4… cycles. */
  readonly signatures: readonly string[];
}

const TICKS_A_SECOND = 100;

/** The processor time and the peak memory of a process. Without /proc, its present memory. */
function usageOf(pid: number): { seconds: number; megabytes: number } {
  if (!existsSync(`/proc/${pid}/stat`)) {
    const [time, kilobytes] = execFileSync('ps', ['-o', 'time=,rss=', '-p', String(pid)], {
      encoding: 'utf8',
    })
      .trim()
      .split(/\s+/);
    return {
      seconds: time.split(':').reduce((sum, part) => 60 * sum + Number(part), 0),
      megabytes: Number(kilobytes) / 1024,
    };
  }
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/.*\) /, '')
    .split(' ')
    .slice(11, 13);
  return { seconds: (Number(user) + Number(system)) / TICKS_A_SECOND, megabytes: peakMegabytes(pid) };
}

/**
 * A simulator prints its cycle count and signature after 1, 2, 4… cycles, and each time waits for a byte or the end
 * of its input. Its speed is that of its last doubling, the first that takes `leastSeconds` and ends after
 * `leastCycles`. One that takes over three times as long as the one before has been held up, as by compiling, and
 * does not count.
 */
export async function race(
  { command: [program, ...args], buildSeconds }: Launch,
  leastSeconds: number,
  leastCycles = 0,
): Promise<Result> {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const signatures: string[] = [];
  let [startSeconds, before, lastSpan] = [0, 0, 0];
  for await (const line of createInterface(child.stdout)) {
    const [cycles, signature] = line.trim().split(' ');
    const { seconds, megabytes } = usageOf(child.pid as number);
    if (signatures.push(signature) === 1) startSeconds = buildSeconds + seconds;
    else if (
      Number(cycles) >= leastCycles &&
      seconds - before >= leastSeconds &&
      seconds - before <= 3 * lastSpan
    ) {
      child.stdin.end();
      await closed;
      return {
        cyclesPerSecond: Number(cycles) / 2 / (seconds - before),
        startSeconds,
        megabytes,
        signatures,
      };
    }
    [before, lastSpan] = [seconds, signatures.length === 1 ? 0 : seconds - before];
    child.stdin.write('\n');
  }
  throw new Error(`${program} stopped early, with status ${(await closed)[0]}.`);
}

/** Throws unless all gave the same signatures for as long as they ran. */
export function checkAgreement(circuit: string, results: ReadonlyMap<string, Result>): void {
  const [[longest, { signatures: expected }]] = [...results].sort(
    ([, a], [, b]) => b.signatures.length - a.signatures.length,
  );
  for (const [name, { signatures }] of results) {
    const step = signatures.findIndex(
      (signature, index) => signature !== expected[index] || /[xz]/.test(signature),
    );
    if (step >= 0)
      throw new Error(`${name} and ${longest} disagree on ${circuit} after ${2 ** step} cycles.`);
  }
}
