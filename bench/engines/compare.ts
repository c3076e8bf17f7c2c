import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Circuit } from '../../src/document/circuit.ts';
import { formatCircuit } from '../../src/document/write.ts';
import { elaborate } from '../../src/elaborate/elaborate.ts';
import type { EngineKind } from '../../src/engine/engine.ts';
import type { Bus } from '../../src/netlist/cells.ts';
import { bundle, scratchFolder } from '../support/bundle.ts';
import { type Entry, printTable } from '../support/table.ts';
import { flatVerilog } from './flat-verilog.ts';
import { icarus, verilator } from './outside.ts';
import { checkAgreement, type Launch, race, type Result } from './race.ts';
import { SIGNATURE } from './self-driving.ts';

const SIMULATORS = ['event', 'compiled', 'Icarus', 'Verilator'] as const;
/** The simulators that do not compile are up to speed at once. */
const INTERPRETED_SECONDS = 0.25;
/** The compiled engine does its last tuning after a million cycles, so both that compile are timed from two million on. */
const COMPILED_CYCLES = 2 ** 22;
export type Simulator = (typeof SIMULATORS)[number];

export interface Comparison {
  readonly name: string;
  readonly cells: number;
  /** Without the simulators that are not installed. */
  readonly results: ReadonlyMap<Simulator, Result>;
}

export function circuitFile(circuit: Circuit): string {
  const file = join(scratchFolder(), 'bench.pharos.json');
  writeFileSync(file, formatCircuit(circuit));
  return file;
}

/** One of our engines on a self-driving circuit, starting from its file. */
export async function pharos(circuit: Circuit, engine: EngineKind): Promise<Launch> {
  const { entry } = await bundle(new URL('pharos-runner.ts', import.meta.url), 'node');
  return { command: [process.execPath, entry, circuitFile(circuit), engine, SIGNATURE], buildSeconds: 0 };
}

/** Races all four on a self-driving circuit, and checks that they agree. */
export async function compare(name: string, circuit: Circuit, leastSeconds: number): Promise<Comparison> {
  const { netlist, top } = elaborate(circuit);
  const verilog = flatVerilog(netlist, top.net(SIGNATURE) as Bus);
  const launches = {
    event: await pharos(circuit, 'event'),
    compiled: await pharos(circuit, 'compiled'),
    Icarus: icarus(verilog),
    Verilator: verilator(verilog, name),
  };
  const results = new Map<Simulator, Result>();
  for (const simulator of SIMULATORS) {
    const launch = launches[simulator];
    const isCompiled = simulator === 'compiled' || simulator === 'Verilator';
    if (launch)
      results.set(
        simulator,
        await (isCompiled
          ? race(launch, leastSeconds, COMPILED_CYCLES)
          : race(launch, Math.min(leastSeconds, INTERPRETED_SECONDS))),
      );
  }
  checkAgreement(name, results);
  return { name, cells: netlist.cells.length, results };
}

export function ratio({ results }: Comparison, ours: Simulator, theirs: Simulator): number | undefined {
  const [a, b] = [results.get(ours), results.get(theirs)];
  return a && b && a.cyclesPerSecond / b.cyclesPerSecond;
}

export function printComparisons(comparisons: readonly Comparison[]): void {
  const each = ({ results }: Comparison, measure: Exclude<keyof Result, 'signatures'>): Entry[] =>
    SIMULATORS.map((simulator) => results.get(simulator)?.[measure]);
  printTable(
    [
      'cycles a second',
      'cells',
      ...SIMULATORS,
      'event ÷ Icarus',
      'compiled ÷ Icarus',
      'compiled ÷ Verilator',
    ],
    comparisons.map((row) => [
      ...[row.name, row.cells, ...each(row, 'cyclesPerSecond')],
      ...[
        ratio(row, 'event', 'Icarus'),
        ratio(row, 'compiled', 'Icarus'),
        ratio(row, 'compiled', 'Verilator'),
      ],
    ]),
  );
  printTable(
    [
      'start-up and peak memory',
      ...['s', 'MB'].flatMap((unit) => SIMULATORS.map((simulator) => `${simulator} ${unit}`)),
    ],
    comparisons.map((row) => [row.name, ...each(row, 'startSeconds'), ...each(row, 'megabytes')]),
  );
  const missing = SIMULATORS.filter((simulator) => !comparisons[0].results.has(simulator));
  console.log(`All signatures agree.${missing.map((name) => ` ${name} is not installed.`).join('')}\n`);
}
