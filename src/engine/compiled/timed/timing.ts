import { HIGH, LOW } from '../../../base/bits.ts';
import { remembered, sameItems } from '../../../base/lists.ts';
import { formatDuration, type Time } from '../../../base/time.ts';
import { netsOf } from '../../../netlist/buses.ts';
import { type Bus, type Cell, type Net, type Netlist, partPath } from '../../../netlist/cells.ts';
import { isLogic } from '../../../netlist/dependence.ts';
import { timingKey } from '../../clocks.ts';
import type { CellOrLoop } from '../model/order.ts';
import { arrivals } from './arrivals.ts';
import type { ClockedStorage } from './clock-paths.ts';
import { Cones } from './cones.ts';
import { mayContendBriefly } from './contention.ts';
import { ActiveEdges, type EdgeSeries } from './edges.ts';
import { type SensitivePins, TimedStorage } from './storage.ts';

function nameOf({ cell }: SensitivePins): string {
  return partPath(cell.origin);
}

function reaches(cause: string, pins: SensitivePins): string {
  return `It is timed, and ${cause} ${pins.what} ${nameOf(pins)}, where delays matter. Choose ideal timing, if ${nameOf(pins)} works without delays.`;
}

/** The edges that clock storage, and both edges of each clock that logic reads. Equal clocks count once. */
function activeEdgesOf(
  cells: readonly Cell[],
  clocked: readonly ClockedStorage[],
  cones: Cones,
): ActiveEdges {
  const inLogic = new Set(
    cells.filter(isLogic).flatMap(({ inputs }) => netsOf(inputs).filter(cones.isClock)),
  );
  const series = new Map<string, EdgeSeries>();
  for (const level of [LOW, HIGH]) {
    const roots = new Set(clocked.filter((storage) => storage.level === level).map(({ root }) => root));
    for (const clock of cells) {
      if (clock.kind === 'clock' && (inLogic.has(clock.out[0]) || roots.has(clock.out[0])))
        series.set(`${timingKey(clock)} ${level}`, { clock, level });
    }
  }
  return new ActiveEdges([...series.values()]);
}

/**
 * Says when a timed circuit may be run without its delays. It ends up as with ideal timing if it comes to rest between
 * clock edges, and for as long as nothing changes that reaches a sensitive pin or a watcher.
 */
export class Timing {
  /** How long after an edge, or a change of the inputs, the last change may come. */
  readonly longestPath: Time;
  readonly edges: ActiveEdges;
  /** Why it can never be run without its delays, if it cannot. */
  readonly refusal: string | undefined;
  /** The inputs that clock storage. */
  readonly manualClocks: ReadonlySet<Net>;
  readonly cones: Cones;
  private readonly sensitive: SensitivePins[];
  /** The `resolve` cells that are sensitive until their contention has been reported. */
  private readonly contending = new Map<number, SensitivePins>();
  private readonly reasons = new Map<Net, string>();
  private guarded?: { readonly contending: readonly SensitivePins[]; readonly sources: Bus };

  constructor(netlist: Netlist, order: readonly CellOrLoop[]) {
    const { cells, netCount } = netlist;
    const { isClock, driverOf } = (this.cones = new Cones(netlist, order));
    const { clocked, sensitive } = new TimedStorage(netlist, order, this.cones);
    this.sensitive = sensitive;
    const clocks = cells.filter((cell) => cell.kind === 'clock');
    const sources = [...clocks, ...cells.filter(({ kind }) => kind === 'input')].flatMap(({ out }) =>
      out.map((net) => [net, 0] as const),
    );
    const latest = arrivals('latest', order, netCount, clocked, sources);
    this.longestPath = BigInt(Math.floor(latest.reduce((a, b) => Math.max(a, b), 0)));
    this.manualClocks = new Set(clocked.map(({ root }) => root).filter((net) => !isClock(net)));

    let earliest: Float64Array | undefined;
    const window = (net: Net): [number, number] => [
      (earliest ??= arrivals('earliest', order, netCount, clocked, sources))[net],
      latest[net],
    ];
    cells.forEach((cell, index) => {
      if (cell.kind === 'resolve' && mayContendBriefly(cell, driverOf, window))
        this.contending.set(index, {
          cell,
          nets: netsOf(cell.inputs),
          what: 'the net that others drive with',
        });
    });
    for (const loop of order) {
      if (loop.kind === 'loop')
        this.sensitive.push({
          cell: loop.steps[0].cell,
          nets: loop.inputs[0],
          what: 'the loop of gates through',
        });
    }

    this.edges = activeEdgesOf(cells, clocked, this.cones);
    this.refusal = this.findRefusal();
  }

  /** For a circuit that is at rest at `start`: the last time up to `time` at which it is sure to be at rest. */
  restingUpTo(start: Time, time: Time): Time {
    const edge = this.edges.upTo(time);
    return edge !== undefined && edge > start && edge + this.longestPath > time ? edge - 1n : time;
  }

  /** The nets that must keep their values, so that no sensitive pin changes. */
  guardedNets(isReported: (cell: number) => boolean): Bus {
    const contending = [...this.contending].filter(([cell]) => !isReported(cell)).map(([, pins]) => pins);
    if (!this.guarded || !sameItems(this.guarded.contending, contending))
      this.guarded = {
        contending,
        sources: this.cones.sourcesOf([...this.sensitive, ...contending].flatMap(({ nets }) => nets)),
      };
    return this.guarded.sources;
  }

  /** Why the event engine is needed when these guarded nets change. */
  explain(changed: Bus): string {
    return remembered(this.reasons, changed[0], () => {
      const pins = this.firstReachedFrom(changed.slice(0, 1), [
        ...this.sensitive,
        ...this.contending.values(),
      ]);
      return pins ? reaches('a change has reached', pins) : 'It is timed. Choose ideal timing.';
    });
  }

  private findRefusal(): string | undefined {
    const clocks = this.cones
      .sourcesOf(this.sensitive.flatMap(({ nets }) => nets))
      .filter(this.cones.isClock);
    const pins = this.firstReachedFrom(clocks, this.sensitive);
    if (pins?.what === 'the clock of')
      return `It is timed, and the clock of ${nameOf(pins)} is made by logic, or may come later than its data. Clock ${nameOf(pins)} directly and use an enable, or choose ideal timing.`;
    if (pins) return reaches('a clock reaches', pins);
    const gap = this.edges.leastGap;
    if (gap === undefined || gap > this.longestPath) return undefined;
    return `It is timed, and its longest path takes ${formatDuration(this.longestPath)}, but clock edges come ${formatDuration(gap)} apart. Slow the clock, or choose ideal timing.`;
  }

  /** Halves the list, since a search from each of many pins would take long. */
  private firstReachedFrom(sources: Bus, list: readonly SensitivePins[]): SensitivePins | undefined {
    const wanted = new Set(sources);
    const isReached = (some: readonly SensitivePins[]): boolean =>
      wanted.size > 0 &&
      this.cones.sourcesOf(some.flatMap(({ nets }) => nets)).some((net) => wanted.has(net));
    if (!isReached(list)) return undefined;
    let rest = list;
    while (rest.length > 1) {
      const half = rest.slice(0, rest.length >> 1);
      rest = isReached(half) ? half : rest.slice(half.length);
    }
    return rest[0];
  }
}
