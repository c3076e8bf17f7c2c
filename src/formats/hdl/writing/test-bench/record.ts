import type { Bits } from '../../../../base/bits.ts';
import { CircuitError } from '../../../../base/problems.ts';
import { formatCount } from '../../../../base/words.ts';
import type { Circuit } from '../../../../document/circuit.ts';
import { type Cell, driversOf, type Net, type Netlist, partPath } from '../../../../netlist/cells.ts';
import { clockOf, coneOf, isStorage } from '../../../../netlist/dependence.ts';
import { Session } from '../../../../simulation/session.ts';
import type { Table } from '../../../../testing/table/parse.ts';
import { runTable } from '../../../../testing/running/table.ts';
import { labelOf, type Module, type Port } from '../model/module.ts';

/** Inputs that change together, or what a port is then to show. */
export type BenchStep =
  | { readonly kind: 'drive'; readonly values: readonly (readonly [Port, Bits])[] }
  | { readonly kind: 'check'; readonly port: Port; readonly bits: Bits; readonly line: number };

export interface TableRecording {
  readonly steps: readonly BenchStep[];
  /** The columns that name something other than a port. */
  readonly notPorts: readonly string[];
  readonly passes: boolean;
}

const MOST_STEPS = 200_000;

/** The paths of the inputs that reach a clock pin through logic alone. */
function clockingParts(netlist: Netlist): Set<string> {
  const drivers = driversOf(netlist);
  const driverOf = (net: Net | undefined): Cell | undefined => netlist.cells[drivers[net ?? 0]];
  const cone = coneOf(
    netlist.cells.filter(isStorage).map((cell) => driverOf(clockOf(cell))),
    driverOf,
  );
  return new Set([...cone].filter(({ kind }) => kind === 'input').map(({ origin }) => partPath(origin)));
}

/** Runs a table in Pharos, so that its loops and expressions come out as plain rows. */
export async function record(
  circuit: Circuit,
  sheet: string,
  table: Table,
  module: Module,
): Promise<TableRecording> {
  if (table.presets.length > 0)
    throw new CircuitError('it presets registers or memories, which have no port.');
  const session = await Session.start(circuit, { top: sheet, manualClocks: true, engine: 'event' });
  const ports = new Map(module.ports.map((port) => [labelOf(port), port]));
  const held = new Map(module.ports.map((port) => [port, port.init]));
  const clocks = clockingParts(session.design.netlist);
  const steps: BenchStep[] = [];
  const notPorts = new Set<string>();
  const add = (step: BenchStep): void => {
    if (steps.push(step) > MOST_STEPS)
      throw new CircuitError(`it has more than ${formatCount(MOST_STEPS)} steps.`);
  };
  const { failures } = runTable(session, table, {
    drive(stimuli) {
      const values = stimuli.flatMap((stimulus): [Port, Bits][] => {
        const port = ports.get(stimulus.path.join('/'));
        if (!port || stimulus.kind !== 'set' || held.get(port) === stimulus.bits) return [];
        held.set(port, stimulus.bits);
        return [[port, stimulus.bits]];
      });
      // In Pharos a clock that changes with the data sees the new data; in HDL the two would race.
      const isClock = ([port]: readonly [Port, Bits]): boolean => clocks.has(port.path.join('/'));
      for (const group of [values.filter((value) => !isClock(value)), values.filter(isClock)]) {
        if (group.length > 0) add({ kind: 'drive', values: group });
      }
    },
    expect(name, bits, line) {
      const port = ports.get(name) ?? ports.get(name.replace(/_out$/, ''));
      if (port) add({ kind: 'check', port, bits, line });
      else notPorts.add(name);
    },
  });
  return { steps, notPorts: [...notPorts], passes: failures.length === 0 };
}
