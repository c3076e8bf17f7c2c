import { DisjointSets } from '../base/disjoint-sets.ts';
import { LIMITS } from '../base/limits.ts';
import { times } from '../base/lists.ts';
import { LimitError } from '../base/problems.ts';
import { formatCount } from '../base/words.ts';
import type { Bus, Cell, Net, NodeDriver, Origin, Strength } from './cells.ts';
import { CONSTANT_NETS } from './cells.ts';

interface WireDrive {
  readonly wire: Bus;
  readonly value: Bus;
  readonly strength: Strength;
  readonly origin: Origin;
}

interface Driver {
  readonly drive: WireDrive;
  readonly net: Net;
}

export interface ResolvedNets {
  readonly cells: Cell[];
  readonly netCount: number;
  /** The final net of each net that was handed out while building. */
  readonly netOf: Int32Array;
  /** The drivers that were taken off the detached wires. */
  readonly detached: NodeDriver[];
}

const NONE = -1;

/** Turns wires, which may be joined and have any number of drivers, into nets with at most one driver each. */
export class NetResolver {
  private count = CONSTANT_NETS;
  private readonly sets = new DisjointSets();
  private drives: WireDrive[] = [];

  /** The first of `width` fresh nets in a row. */
  reserve(width: number): Net {
    this.count += width;
    if (this.count > LIMITS.flatNets) {
      throw new LimitError(`the circuit has more than ${formatCount(LIMITS.flatNets)} single-bit nets.`);
    }
    return this.count - width;
  }

  fresh(width: number): Bus {
    const first = this.reserve(width);
    return width === 1 ? [first] : times(width, (index) => first + index);
  }

  join(a: Bus, b: Bus): void {
    a.forEach((net, index) => this.sets.join(net, b[index]));
  }

  drive(wire: Bus, value: Bus, strength: Strength, origin: Origin): void {
    this.drives.push({ wire, value, strength, origin });
  }

  /** The wire that stands for all that are joined to this one. */
  rootOf(wire: Net): Net {
    return this.sets.find(wire);
  }

  /** The roots of those wires that no output and no pull drives. */
  undriven(wires: readonly Net[]): Set<Net> {
    const roots = new Set(wires.map((wire) => this.rootOf(wire)));
    if (roots.size === 0) return roots;
    this.forEachDriver((wire, { strength }) => {
      if (strength !== 'faint') roots.delete(wire);
    });
    return roots;
  }

  /**
   * Renumbers `cells` in place and adds a `resolve` cell wherever drivers meet. The wires in `detach` are left
   * undriven, and their drivers are handed back.
   */
  finish(cells: Cell[], detach: readonly Net[] = []): ResolvedNets {
    const taken = detach.length > 0 ? this.takeDrivers(detach) : [];
    const sources = this.resolveDrivers(cells);
    this.drives = [];
    const { netOf, netCount } = this.renumber(sources);
    // Most buses are one net, and all pins on it share one array.
    const singles = new Array<Bus | undefined>(netCount);
    const final = (bus: Bus): Bus =>
      bus.length === 1 ? (singles[netOf[bus[0]]] ??= [netOf[bus[0]]]) : bus.map((net) => netOf[net]);
    for (const cell of cells as { inputs: readonly Bus[]; out: Bus }[]) {
      cell.inputs = cell.inputs.map(final);
      cell.out = final(cell.out);
    }
    const detached = taken.map((driver) => ({ ...driver, node: netOf[driver.node], net: netOf[driver.net] }));
    return { cells, netCount, netOf, detached };
  }

  private forEachDriver(visit: (wire: Net, drive: WireDrive, net: Net) => void): void {
    this.drives.forEach((drive) => {
      const { wire, value } = drive;
      for (let bit = 0; bit < wire.length; bit++) visit(this.sets.find(wire[bit]), drive, value[bit]);
    });
  }

  private takeDrivers(wires: readonly Net[]): NodeDriver[] {
    const roots = new Set(wires.map((wire) => this.rootOf(wire)));
    const taken: NodeDriver[] = [];
    this.drives = this.drives.map((drive) => {
      const { wire, value, strength, origin } = drive;
      const stays = wire.map((net) => !roots.has(this.rootOf(net)));
      if (!stays.includes(false)) return drive;
      wire.forEach((node, bit) => {
        if (!stays[bit]) taken.push({ node, net: value[bit], strength, origin });
      });
      const rest = (bus: Bus): Bus => bus.filter((_, bit) => stays[bit]);
      return { ...drive, wire: rest(wire), value: rest(value) };
    });
    return taken;
  }

  /** Gives the net that drives each wire. A wire with several drivers gets a `resolve` cell instead. */
  private resolveDrivers(cells: Cell[]): Int32Array {
    const sources = new Int32Array(this.count).fill(NONE);
    const shared = new Map<Net, Driver[]>();
    this.forEachDriver((wire, _drive, net) => {
      if (sources[wire] === NONE) sources[wire] = net;
      else shared.set(wire, []);
    });
    if (shared.size === 0) return sources;
    this.forEachDriver((wire, drive, net) => shared.get(wire)?.push({ drive, net }));

    for (const drive of this.drives) {
      let word: Driver[][] = [];
      let out: Net[] = [];
      const flush = (): void => {
        if (word.length > 0) cells.push(resolveCell(word, out));
        [word, out] = [[], []];
      };
      for (const wire of drive.wire.map((net) => this.sets.find(net))) {
        const drivers = shared.get(wire);
        if (!drivers) continue;
        shared.delete(wire);
        if (word.length > 0 && !sameDrives(word[0], drivers)) flush();
        sources[wire] = NONE;
        word.push(drivers);
        out.push(wire);
      }
      flush();
    }
    return sources;
  }

  private renumber(sources: Int32Array): Pick<ResolvedNets, 'netOf' | 'netCount'> {
    const VISITING = -2;
    const netOf = new Int32Array(this.count).fill(NONE);
    for (let net = 0; net < CONSTANT_NETS; net++) netOf[net] = net;
    let netCount = CONSTANT_NETS;
    const trail: Net[] = [];
    for (let start = CONSTANT_NETS; start < this.count; start++) {
      let net = start;
      while (netOf[net] === NONE) {
        netOf[net] = VISITING;
        trail.push(net);
        const root = this.sets.find(net);
        net = root !== net ? root : sources[net] === NONE ? net : sources[net];
      }
      const final = netOf[net] === VISITING ? netCount++ : netOf[net];
      while (trail.length > 0) netOf[trail.pop() as Net] = final;
    }
    return { netOf, netCount };
  }
}

function sameDrives(a: readonly Driver[], b: readonly Driver[]): boolean {
  return a.length === b.length && a.every(({ drive }, index) => drive === b[index].drive);
}

/** `word` holds the drivers of each bit, from the same drives in the same order. */
function resolveCell(word: readonly Driver[][], out: Bus): Cell {
  const columns = word[0].map(({ drive }, index) => ({
    drive,
    bus: word.map((drivers) => drivers[index].net),
  }));
  const strong = columns.filter(({ drive }) => drive.strength === 'strong');
  const ordered = [...strong, ...columns.filter(({ drive }) => drive.strength !== 'strong')];
  return {
    kind: 'resolve',
    inputs: ordered.map(({ bus }) => bus),
    out,
    origin: ordered[0].drive.origin,
    strong: strong.length,
    drivers: ordered.map(({ drive }) => drive.origin),
  };
}
