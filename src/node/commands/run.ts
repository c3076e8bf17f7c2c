import { numberOf } from '../../base/bits.ts';
import type { Time } from '../../base/time.ts';
import type { EngineChoice } from '../../engine/engine.ts';
import { busNamed, findPart, setting } from '../../simulation/names.ts';
import { Session } from '../../simulation/session.ts';
import { readPath } from '../read.ts';
import { describeProblem, statusOf } from '../status.ts';
import { type HdlFlags, readOptionsOf } from './hdl-flags.ts';
import { refuseToOverwrite } from './outputs.ts';
import { dumpToFile } from './vcd-file.ts';

export interface RunOptions extends HdlFlags {
  readonly for?: Time;
  readonly set?: readonly (readonly [name: string, value: bigint])[];
  readonly print?: readonly string[];
  readonly seed: number;
  readonly engine: EngineChoice;
  readonly vcd?: string;
}

/** The main sheet's outputs; if it has none, its LEDs and displays. */
function defaultNames(session: Session): string[] {
  const { parts } = session.design.top.sheet;
  const outputs = parts.filter(({ type }) => type === 'output');
  const shows = ({ id }: { id: string }): boolean => {
    // `partAt` is slow for a sheet of thousands of gates, so only devices are looked up.
    const device = session.design.top.part(id)?.info.definition.device && session.partAt([id])?.device;
    return (device?.lit ?? device?.segments) !== undefined;
  };
  return (outputs.length > 0 ? outputs : parts.filter(shows)).map(({ id }) => id);
}

/** A decimal number, the bits if one is X or Z, or a display's lit segments. */
function readerOf(session: Session, name: string): () => string {
  const device = findPart(session, name)?.device;
  const isNet = session.design.top.net(name) !== undefined;
  if (device?.segments && !isNet) return () => (device.segments?.() ?? []).map((lit) => lit || '-').join(' ');
  if (device?.lit && !isNet) return () => (device.lit?.() ? '1' : '0');
  const bus = busNamed(session, name);
  return () => String(numberOf(session.read(bus)) ?? session.read(bus));
}

export async function run(file: string, options: RunOptions): Promise<number> {
  const reading = await readPath(file, readOptionsOf(options));
  const session = await Session.start(reading.circuit, { engine: options.engine, seed: options.seed });
  const printed = (options.print ?? defaultNames(session)).map((name) => ({
    name,
    read: readerOf(session, name),
  }));
  const stimuli = (options.set ?? []).map(([name, value]) => setting(session, name, value));
  await refuseToOverwrite([file], [options.vcd]);
  const endVcd =
    options.vcd === undefined ? undefined : dumpToFile(session, options.print ?? [], options.vcd);
  for (const stimulus of stimuli) session.apply(stimulus);
  if (options.for !== undefined) session.advance(options.for);
  else if (!session.fastestPeriod) session.runUntilStable();
  endVcd?.();
  for (const { name, read } of printed) console.log(`${name} = ${read()}`);
  for (const problem of [...reading.problems, ...session.problems])
    console.error(describeProblem(file, problem));
  return statusOf(session.problems);
}
