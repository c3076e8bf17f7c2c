import { type Problem, problemAt } from '../base/problems.ts';
import { type Cell, type Net, type Netlist, pathOf } from '../netlist/cells.ts';
import { Sources } from '../netlist/channels/sources.ts';
import { clockOf, inputsOfBit, isRegisterOrLatch, isStorage } from '../netlist/dependence.ts';
import type { Instance } from './design.ts';

/** For each net on which a pulse does something, the first cell that it acts on. */
function triggersIn(cells: readonly Cell[]): Map<Net, Cell> {
  const users = new Map<Net, Cell>();
  const add = (net: Net, cell: Cell): void => void (users.has(net) || users.set(net, cell));
  for (const cell of cells.filter((each) => isStorage(each) || each.kind === 'sample')) {
    const clock = clockOf(cell);
    if (clock !== undefined) add(clock, cell);
    if (!isRegisterOrLatch(cell)) continue;
    // A latch's enable, set and reset follow its data; a register's set and reset come last.
    for (const bus of cell.inputs.slice(cell.kind === 'latch' ? 1 : -2))
      for (const net of bus) add(net, cell);
  }
  return users;
}

/** A net as a copy of another, through buffers, inverters, and gates that are wired as those. */
interface Copy {
  readonly of: Net;
  readonly inverted: boolean;
  readonly gates: number;
}

const LONGEST_CHAIN = 32;

class PulseSearch {
  constructor(private readonly sources: Sources) {}

  /** Whether a gate compares a net with a later copy of it, so that it never changes unless gates take time. */
  isEdgeDetector(cell: Cell, net: Net): boolean {
    if (!('invert' in cell) || cell.instant) return false;
    const copies = this.varyingInputs(cell, net).map((input) => this.copyOf(input));
    const cancel = (early: Copy, late: Copy): boolean =>
      cell.kind === 'xor' ? copies.length === 2 : early.inverted !== late.inverted;
    return copies.some((early) =>
      copies.some((late) => early.of === late.of && early.gates < late.gates && cancel(early, late)),
    );
  }

  private varyingInputs(cell: Cell, net: Net): Net[] {
    const inputs = new Set(inputsOfBit(cell, cell.out.indexOf(net)));
    return [...inputs].filter((input) => this.sources.constantOn(input) === undefined);
  }

  private copyOf(start: Net): Copy {
    let copy: Copy = { of: start, inverted: false, gates: 0 };
    while (copy.gates < LONGEST_CHAIN) {
      const cell = this.sources.cellOf(copy.of);
      const passes = cell?.kind === 'and' || cell?.kind === 'or' || cell?.kind === 'tristate';
      const [input, other] = passes ? this.varyingInputs(cell, copy.of) : [];
      if (!passes || input === undefined || other !== undefined) break;
      if (cell.kind === 'tristate' && input === cell.inputs[1][0]) break;
      copy = {
        of: input,
        inverted: copy.inverted !== ('invert' in cell && cell.invert),
        gates: copy.gates + 1,
      };
    }
    return copy;
  }
}

/** Gates that make a pulse for storage out of the delay of other gates, which ideal timing does not have. */
export function lostPulses(netlist: Netlist, top: Instance): Problem[] {
  if (netlist.timed) return [];
  const users = triggersIn(netlist.cells);
  if (users.size === 0) return [];
  const sources = new Sources(netlist, []);
  const search = new PulseSearch(sources);
  const problems: Problem[] = [];
  // The map grows as the search goes back through the gates.
  for (const [net, user] of users) {
    const cell = sources.cellOf(net);
    if (!cell) continue;
    if (cell.origin !== user.origin && search.isEdgeDetector(cell, net)) {
      const { id, parent } = cell.origin;
      const cause = `${id} makes a pulse from the delay of the gates before it, but with ideal timing they have none, so ${user.origin.id} never sees it. This needs timed mode.`;
      problems.push(
        problemAt({ ...(top.at(pathOf(parent)) ?? top).place, part: id }, 'needs-timing', 'warning', cause),
      );
    } else if (cell.kind === 'and' || cell.kind === 'or' || cell.kind === 'xor' || cell.kind === 'tristate') {
      for (const input of inputsOfBit(cell, cell.out.indexOf(net)))
        if (!users.has(input)) users.set(input, user);
    }
  }
  return problems;
}
