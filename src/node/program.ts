import { availableParallelism } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json' with { type: 'json' };
import { parseNumber } from '../base/bits.ts';
import { DURATION_EXAMPLES, parseDuration, secondsOf, type Time } from '../base/time.ts';
import { didYouMean } from '../base/words.ts';
import { DEFAULT_LIMIT_SECONDS } from '../grading/threads.ts';
import type { ConvertOptions } from './commands/convert.ts';
import type { GradeOptions } from './commands/grade.ts';
import { addHdlFlags, type HdlFlags } from './commands/hdl-flags.ts';
import { inputFile } from './commands/inputs.ts';
import type { RunOptions } from './commands/run.ts';
import type { TestCommandOptions } from './commands/test.ts';
import { describeError, UNUSABLE } from './status.ts';

function duration(text: string): Time {
  const time = parseDuration(text);
  if (time === undefined) throw new InvalidArgumentError(`It must be ${DURATION_EXAMPLES}.`);
  return time;
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(parseNumber(text));
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

function assignment(text: string, earlier: [string, bigint][] = []): [string, bigint][] {
  const [, name, digits = ''] = /^(.+)=([^=]*)$/s.exec(text) ?? [];
  const value = parseNumber(digits);
  if (value === undefined) throw new InvalidArgumentError('It must be NAME=NUMBER, such as a=1 or a=0xff.');
  return [...earlier, [name.trim(), value]];
}

const seedOption = (): Option =>
  new Option('--seed <n>', 'fixes every random source')
    .argParser(wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .default(1);
const engineOption = (): Option =>
  new Option('--engine <engine>', 'which engine runs it').choices(['auto', 'event', 'compiled']);

const timeoutOption = (what: string): Option =>
  new Option('--timeout <duration>', `the real time allowed for ${what}`)
    .argParser((text) => secondsOf(duration(text)))
    .default(DEFAULT_LIMIT_SECONDS, `${DEFAULT_LIMIT_SECONDS}s`);
const jobsOption = (): Option =>
  new Option('--jobs <n>', 'how many files at once')
    .argParser(wholeNumber(1, 256))
    .default(availableParallelism(), 'one for each core');

async function finish(command: Promise<number>, file?: string): Promise<void> {
  process.exitCode = await command.catch((error) => {
    console.error(describeError(error, file));
    return UNUSABLE;
  });
}

/** Each command loads its own code when it is chosen, since loading is most of a short run. */
export function createProgram(): Command {
  const program = new Command('pharos')
    .description('A schematic simulator for digital logic.')
    .version(version)
    .exitOverride();
  program
    .command('serve', { isDefault: true })
    .description('serves the app on this machine; Save writes FILE')
    .argument('[file]')
    .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65535))
    .allowExcessArguments()
    .action(async (file: string | undefined, options: HdlFlags & { port?: number }, { args }: Command) => {
      if (file === undefined || args.length < 2) {
        const { serve } = await import('./commands/serve.ts');
        return finish(serve(file && (await inputFile(file)), options));
      }
      const hint = didYouMean(
        file,
        program.commands.map((command) => command.name()),
      );
      return program.error(`error: "${file}" is no command, and serve takes one file.${hint}`);
    });
  program
    .command('run')
    .description('simulates, and prints NAME = value lines')
    .argument('<file>')
    .option('--for <duration>', 'how long, such as 2s; without it no clock ticks', duration)
    .option('--set <name=value>', 'sets an input first; may be repeated', assignment)
    .option(
      '--print <name>',
      'what to print in place of the outputs; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .addOption(seedOption())
    .addOption(engineOption().default('auto'))
    .option('--vcd <out>', "writes the waveform of the main sheet's nets, and of what is printed")
    .action(async (path: string, options: RunOptions) => {
      const { run } = await import('./commands/run.ts');
      const file = await inputFile(path);
      await finish(run(file, options), file);
    });
  program
    .command('check')
    .description('checks design rules, without running')
    .argument('<files...>', 'files or folders')
    .action(async (files: string[], flags: HdlFlags) => {
      const { check } = await import('./commands/check.ts');
      await finish(check(files, flags));
    });
  program
    .command('test')
    .description("runs each file's own tests, or those of --tests on each")
    .argument('<files...>', 'files or folders')
    .option('--tests <file>', 'scenarios, a table, or a circuit that holds tests')
    .option('--json', 'prints JSON in place of the table')
    .option('--junit <out>', 'also writes JUnit XML')
    .option('--csv <out>', 'also writes CSV')
    .addOption(timeoutOption('each file'))
    .addOption(jobsOption())
    .addOption(seedOption())
    .addOption(engineOption())
    .action(async (files: string[], options: TestCommandOptions) => {
      const { test } = await import('./commands/test.ts');
      await finish(test(files, options));
    });
  program
    .command('grade')
    .description("marks a class's hand-ins by an assignment's tests and rules")
    .argument('<assignment>', 'your own copy of the assignment')
    .argument('<hand-ins>', "a folder or zip, in which each entry is one student's")
    .option('--json', 'prints JSON in place of the table')
    .option('--csv <out>', 'also writes the marks as CSV')
    .option('--feedback <folder>', 'also writes a page for each student')
    .option('--roster <csv>', 'the class list to join the marks to')
    .option('--by-student', 'marks as one all the entries that Moodle or Canvas named for one student')
    .addOption(timeoutOption('reading a hand-in, and for each test'))
    .addOption(jobsOption())
    .action(async (assignment: string, handIns: string, options: GradeOptions) => {
      const { grade } = await import('./commands/grade.ts');
      await finish(grade(await inputFile(assignment), await inputFile(handIns), options));
    });
  program
    .command('convert')
    .description('converts by extension, to .pharos.json, .svg, .v or .vhd, or to .csv for the parts list')
    .argument('<in>')
    .argument('<out>')
    .option('--sheet <name>', 'the sheet to draw or export, in place of the main sheet')
    .option('--testbench <out>', 'with .v or .vhd: also writes the table tests as a test bench')
    .option(
      '--board <out>',
      'with .v or .vhd: adds a top module for the board, and writes its constraints file (.xdc)',
    )
    .action(async (input: string, output: string, options: ConvertOptions) => {
      const { convert } = await import('./commands/convert.ts');
      await finish(convert(await inputFile(input), output, options));
    });
  program.commands.forEach(addHdlFlags);
  return program;
}
