import { HIGH, LOW, UNKNOWN } from '../../base/bits.ts';
import { groupBy } from '../../base/lists.ts';
import { LimitError } from '../../base/problems.ts';
import { formatCount } from '../../base/words.ts';
import {
  type Channel,
  type ChannelGroup,
  type Net,
  type Netlist,
  type NodeDriver,
  type PartNet,
  partPath,
  type RcNetwork,
  type Threshold,
} from '../cells.ts';
import type { Conductors } from './conductors.ts';
import { GroupLogic } from './group-logic.ts';
import { type Component, findGroups } from './grouping.ts';
import { type CellSink, literalOf } from './literals.ts';
import { isDrivingInput, Sources } from './sources.ts';

/** From this many channels on, a group is named when the circuit runs out of cells in it. */
const LARGE_GROUP = 1000;

function isNotFaint({ strength }: NodeDriver): boolean {
  return strength !== 'faint';
}

/** Turns each group of channels into ordinary cells. */
class ChannelLowering {
  private readonly thresholds: Map<Net, Threshold[]>;
  private readonly loads: ReadonlyMap<Net, PartNet[]>;

  constructor(
    conductors: Conductors,
    private readonly sources: Sources,
    private readonly sink: CellSink,
  ) {
    this.thresholds = groupBy(conductors.thresholds, ({ net }) => net);
    this.loads = groupBy(conductors.loads, ({ net }) => net);
  }

  /** A net that ends groups keeps its drivers. If it may float, the channels from supplies drive it too. */
  boundaryNet(net: Net, fromSupplies: readonly Channel[]): void {
    const { sources, sink } = this;
    if (sources.neverFloats(net) || sources.hasDrivingInput(net))
      sources.driversOf(net).filter(isNotFaint).forEach(sink.drive);
    else this.keepDrivers(net, fromSupplies);
  }

  /** Undefined if plain drivers do all that the component does. */
  group(component: Component): ChannelGroup | undefined {
    const { nodes, channels, capacitors } = component;
    const { sources, sink } = this;
    const drivers = nodes.flatMap((node) => sources.driversOf(node));
    const isFed = channels.length > 0 || drivers.length > 0;
    const charges = capacitors.length > 0 && nodes.length > 0 && isFed;
    const isPull = ({ a, b, weak, control }: Channel): boolean => !!weak && control === HIGH && a !== b;
    const isPulledOutput =
      nodes.length === 1 && drivers.some(({ strength }) => strength === 'strong') && channels.every(isPull);
    if (!charges && (channels.length === 0 || isPulledOutput)) {
      for (const node of nodes) this.keepDrivers(node, channels);
      return undefined;
    }

    const { origin } = channels[0] ?? capacitors[0];
    const logic = new GroupLogic(nodes, channels, drivers, sources, sink, origin);
    if (nodes.length === 0) {
      const short = channels[0].weak ? undefined : logic.shortOf(channels[0]);
      return short === undefined ? undefined : { nodes, channels, drivers, short };
    }
    logic.spread('strong');
    // Beside a capacitor, its voltage decides in place of the resistors.
    const rc = charges ? this.rcNetwork(component, logic) : undefined;
    if (!rc) logic.spread('pull');
    logic.spread('faint');
    logic.driveNodes();
    return { nodes, channels, drivers, rc };
  }

  /** The thresholds that no capacitor has claimed are plain wire. */
  wireThresholds(): void {
    for (const { out, net, origin } of [...this.thresholds.values()].flat())
      this.sink.drive({ node: out, net, strength: 'strong', origin });
  }

  /** Gives a node its own drivers again, and one for each of these channels, which come from sources. */
  private keepDrivers(node: Net, channels: readonly Channel[]): void {
    const { sources, sink } = this;
    const all = [...sources.driversOf(node), ...channels.map((channel) => this.driverThrough(channel, node))];
    const stronger = all.filter(isNotFaint);
    // One faint pull to each level does the work of all.
    const faint = [LOW, HIGH].flatMap(
      (level) => all.find(({ strength, net }) => strength === 'faint' && net === level) ?? [],
    );
    const faintCounts = faint.length > 0 && !stronger.some(({ net }) => sources.neverFloats(net));
    const kept = faintCounts ? [...this.asStrongDrivers(stronger), ...faint] : stronger;
    kept.forEach(sink.drive);
  }

  /** A `resolve` cell has only two strengths. So where a faint pull counts, the other pulls get a cell of their own. */
  private asStrongDrivers(drivers: readonly NodeDriver[]): NodeDriver[] {
    const strong = drivers.filter(({ strength }) => strength === 'strong');
    const pulls = drivers.filter(({ strength }) => strength === 'pull');
    if (pulls.length === 0) return strong;
    const ordered = [...strong, ...pulls];
    const [{ node, origin }] = ordered;
    const fields = { inputs: ordered.map(({ net }) => [net]), drivers: ordered.map((each) => each.origin) };
    const [net] = this.sink.emit({ kind: 'resolve', strong: strong.length, ...fields }, 1, origin).out;
    return [{ node, net, strength: 'strong', origin }];
  }

  /** What a channel from a source gives to its other end, as a plain driver. */
  private driverThrough({ a, b, control, weak, origin }: Channel, node: Net): NodeDriver {
    const source = a === node ? b : a;
    const fields = { kind: 'tristate', inputs: [[source], [control]] } as const;
    const net = control === HIGH ? source : this.sink.emit(fields, 1, origin).out[0];
    return { node, net, strength: weak ? 'pull' : 'strong', origin };
  }

  private rcNetwork({ nodes, capacitors }: Component, logic: GroupLogic): RcNetwork {
    const { sink } = this;
    const input = (init: string, name: string): ReturnType<CellSink['emit']> =>
      sink.emit({ kind: 'input', inputs: [], init, name }, init.length, capacitors[0].origin);
    const levels = nodes.map((_, index) => input('01', `level${index}`));
    logic.addWeaker(levels.map(({ out }) => [literalOf(out[LOW]), literalOf(out[HIGH])]));
    const thresholds = nodes
      .flatMap((node) => this.thresholds.get(node) ?? [])
      .map(({ out, ...threshold }, place) => {
        const cell = input('0', `threshold${place}`);
        sink.drive({ node: out, net: cell.out[0], strength: 'strong', origin: threshold.origin });
        return { ...threshold, cell: cell.index };
      });
    for (const node of nodes) this.thresholds.delete(node);
    const loads = nodes.flatMap((node) => this.loads.get(node) ?? []);
    return { capacitors, levelCells: levels.map(({ index }) => index), thresholds, loads };
  }
}

/** A mesh needs far more cells than it has channels, so it is the likely cause. */
function namingMesh(error: LimitError, { channels }: Component): LimitError {
  if (channels.length < LARGE_GROUP) return error;
  const group = `${formatCount(channels.length)} channels that are joined to ${partPath(channels[0].origin)}`;
  return new LimitError(`${error.message} It ran out in the mesh of ${group}; buffers would split that.`);
}

/** A `floatingAs` on a net that never floats becomes a buffer, which `Literals` can look through. */
function simplifyFloatingAs({ cells }: Netlist, sources: Sources, sink: CellSink): void {
  const isDriven = (net: Net): boolean =>
    sources.neverFloats(net) ||
    (sources.oneWay && (isDrivingInput(sources.cellOf(net)) || sources.hasDrivingInput(net)));
  cells.forEach((cell, index) => {
    const isFloatingAs = cell.kind === 'resolve' && cell.strong === 1 && cell.inputs[1][0] <= HIGH;
    if (isFloatingAs && cell.inputs[0].every(isDriven))
      sink.replace(index, { kind: 'and', inputs: [cell.inputs[0]], invert: false });
  });
}

/** The channels, but for diodes, that have a supply at one end, by the net at their other end. */
function channelsFromSupplies(channels: readonly Channel[], sources: Sources): Map<Net, Channel[]> {
  const isSupply = (net: Net): boolean => sources.constantOn(net) !== undefined;
  return groupBy(
    channels.filter(({ a, b, diode }) => !diode && (isSupply(a) || isSupply(b))),
    ({ a, b }) => (isSupply(a) ? b : a),
  );
}

/** Gives each analogue pin's `out` an X if more than capacitors are wired to the pin, and returns those pins. */
function lowerAnaloguePins(conductors: Conductors, sources: Sources, sink: CellSink): PartNet[] {
  const conducting = new Set(conductors.channels.flatMap(({ a, b }) => [a, b]));
  const isWired = ({ net }: PartNet): boolean => conducting.has(net) || sources.driversOf(net).length > 0;
  for (const pin of conductors.analoguePins)
    sink.drive({ node: pin.out, net: isWired(pin) ? UNKNOWN : LOW, strength: 'strong', origin: pin.origin });
  return conductors.analoguePins.filter(isWired);
}

/**
 * Drives the nets at the ends of channels, whose own drivers were `detached`. With `oneWay`, an input cell that may
 * float takes only what its channels bring straight from a supply.
 */
export function lowerChannels(
  netlist: Netlist,
  conductors: Conductors,
  detached: readonly NodeDriver[],
  sink: CellSink,
  oneWay = false,
): Pick<Netlist, 'groups' | 'analoguePins'> {
  const sources = new Sources(netlist, detached, oneWay);
  conductors.coupleSpeakers((net) => net <= HIGH || sources.driversOf(net).length > 0);
  simplifyFloatingAs(netlist, sources, sink);
  const { components, boundary } = findGroups(netlist, conductors, sources);
  const lowering = new ChannelLowering(conductors, sources, sink);
  const fromSupplies = channelsFromSupplies(conductors.channels, sources);
  for (const net of boundary) lowering.boundaryNet(net, fromSupplies.get(net) ?? []);
  const groups = components.flatMap((component) => {
    try {
      return lowering.group(component) ?? [];
    } catch (error) {
      throw error instanceof LimitError ? namingMesh(error, component) : error;
    }
  });
  lowering.wireThresholds();
  return { groups, analoguePins: lowerAnaloguePins(conductors, sources, sink) };
}
