import { MAX_WIDTH } from '../../../base/bits.ts';
import { remembered } from '../../../base/lists.ts';
import type {
  Bus,
  Cell,
  Edge,
  LatchCell,
  RegisterCell,
  SampleCell,
  WriteCell,
} from '../../../netlist/cells.ts';
import { type WordGraph, inverseOf, type WordNode } from './graph.ts';
import type { Conflict, DerivedClock, Domain, AsyncPins, StoredWord, WordWritePort } from './model.ts';
import type { WordSignal, WordSignals } from './signals.ts';
import { pinOf, PINS, type SplitCounter } from './split-counters.ts';
import { UnknownBits } from './unknowns.ts';

/** The bits that asynchronous pins make 1, 0 and X, and those that they may or may not make 1 or 0. */
type Forces = Readonly<Record<'high' | 'low' | 'unknown' | 'maybeHigh' | 'maybeLow' | 'any', WordNode>>;

/** A register that is all or part of a stored word. `others` are the word's bits that are not its own. */
interface RegisterPiece {
  readonly index: number;
  readonly cell: RegisterCell;
  readonly enable: WordSignal;
  readonly others: WordNode;
}

/** Sorts the storage of a netlist by what triggers it. */
export class StorageLowering {
  readonly domains = new Map<number, Domain>();
  readonly asyncPins: AsyncPins[] = [];
  readonly latches: StoredWord[] = [];
  readonly orderedWrites: WordWritePort[] = [];
  readonly conflicts: Conflict[] = [];
  mayStoreX: WordNode;
  private readonly noForces: Forces;

  constructor(
    private readonly graph: WordGraph,
    private readonly signals: WordSignals,
    private readonly newState: (width: number) => WordNode,
    private readonly clockStates: ReadonlySet<WordNode>,
  ) {
    const { zero } = graph;
    this.mayStoreX = zero;
    this.noForces = { high: zero, low: zero, unknown: zero, maybeHigh: zero, maybeLow: zero, any: zero };
  }

  register(cell: RegisterCell, index: number, stored: WordSignal): void {
    const [d, , enable, set, reset] = this.inputsOf(cell);
    const pieces = [{ index, cell, enable, others: this.graph.zero }];
    this.addRegister(pieces, stored, this.nextOf(stored, d, enable), { d, set, reset });
  }

  /** The pieces of a counter, as one register whose value becomes `next`. */
  joinedRegister(counter: SplitCounter, next: WordNode): void {
    const { graph, signals } = this;
    const [d, set, reset] = (['d', 'set', 'reset'] as const).map((pin) =>
      signals.gather(pinOf(counter, pin)),
    );
    const pieces = Array.from(counter.pieces, ([index, cell]) => {
      const own = cell.out.reduce((mask, net) => mask | (1n << BigInt(signals.bitOf[net])), 0n);
      const others = graph.not(graph.constant(own), counter.nets.length);
      return { index, cell, enable: signals.gather(cell.inputs[PINS.enable]), others };
    });
    this.addRegister(pieces, signals.signalOf[counter.nets[0]], signals.known(next), { d, set, reset });
  }

  latch(cell: LatchCell, index: number, stored: WordSignal): void {
    const { graph } = this;
    const [d, enable, set, reset] = this.inputsOf(cell);
    const { width } = stored.value;
    const [forces, followed] = [this.forcesOf(index, set, reset, stored), this.nextOf(stored, d, enable)];
    this.checkUnknownForces(forces, followed);
    for (const { state, next, ...pins } of this.wordsOf(stored, followed, forces)) {
      const forcedNext = graph.and(graph.or(next, pins.set), graph.not(pins.reset, width));
      this.latches.push({ state, next: graph.kept(forcedNext) });
    }
    if (stored.unknown === graph.zero) this.addXCondition(this.mayLoadX(d, enable, forces.any, width));
  }

  /** All the ports of one memory. `unknownTable` is the memory that holds its X bits, if it can hold any. */
  writes(ports: readonly (readonly [number, WriteCell])[], unknownTable?: number): void {
    const { graph, signals } = this;
    const domains = ports.map(([, { trigger, inputs }]) =>
      trigger === 'level' ? undefined : this.domainOf(inputs[2], trigger),
    );
    const isOrdered = domains.some((domain) => !domain || domain !== domains[0]);
    ports.forEach(([index, cell], place) => {
      const [address, data, , enable] = this.inputsOf(cell);
      const domain = domains[place];
      const whileEnabled = (node: WordNode): WordNode => graph.select(enable.value, node, graph.zero);
      const port = {
        memory: cell.memory,
        width: cell.inputs[1].length,
        address: graph.kept(whileEnabled(address.value)),
        data: graph.kept(whileEnabled(unknownTable === undefined ? data.value : signals.highBits(data))),
        enable: graph.kept(enable.value),
        followsLevel: !domain,
      };
      const all = [port];
      if (unknownTable !== undefined)
        all.push({ ...port, memory: unknownTable, data: graph.kept(whileEnabled(signals.xBits(data))) });
      const mustBeKnown = unknownTable === undefined ? [address, data] : [address];
      const mayStoreX = graph.or(signals.xBits(enable), whileEnabled(signals.anyX(...mustBeKnown)));
      if (isOrdered) this.orderedWrites.push(...all);
      if (!domain) return this.addXCondition(mayStoreX);
      domain.writes.push(...all);
      this.addClocked(domain, index, cell.inputs[2], enable.value);
      domain.mayStoreX = graph.or(domain.mayStoreX, mayStoreX);
    });
  }

  sample(cell: SampleCell, index: number): void {
    const { graph } = this;
    const [data, , enable] = this.inputsOf(cell).map((signal) => this.signals.highBits(signal));
    const { samplers } = this.domainOf(cell.inputs[1], 'rising');
    samplers.push({ cell: index, data: graph.kept(data), enable: graph.kept(enable) });
  }

  private addRegister(
    pieces: readonly RegisterPiece[],
    stored: WordSignal,
    taken: WordSignal,
    { d, set, reset }: Readonly<Record<'d' | 'set' | 'reset', WordSignal>>,
  ): void {
    const { graph } = this;
    const [first] = pieces;
    const { width } = stored.value;
    const forces = this.forcesOf(first.index, set, reset, stored);
    const isForced = forces.any !== graph.zero;
    const domain = this.domainOf(first.cell.inputs[1], first.cell.edge);
    this.checkUnknownForces(forces, domain.clock.op === 'constant' ? stored : undefined);
    let ignoresEdge = graph.zero;
    for (const { state, next, ...pins } of this.wordsOf(stored, taken, forces)) {
      domain.registers.push({ state, next: graph.kept(next), isForced });
      if (!isForced) continue;
      const [held, heldValue] = [this.newState(width), this.newState(width)];
      this.asyncPins.push({
        state,
        held,
        heldValue,
        set: graph.kept(pins.set),
        reset: graph.kept(pins.reset),
      });
      if (state === stored.value && domain.derived) ignoresEdge = graph.or(forces.any, held);
    }
    for (const { index, cell, enable, others } of pieces) {
      if (stored.unknown === graph.zero)
        domain.mayStoreX = graph.or(domain.mayStoreX, this.mayLoadX(d, enable, forces.any, width, others));
      if (!domain.derived) continue;
      const isFree = graph.any(graph.not(graph.or(ignoresEdge, others), width));
      const isEnabled = graph.or(enable.value, this.signals.xBits(enable));
      this.addClocked(domain, index, cell.inputs[1], graph.and(isEnabled, isFree));
    }
  }

  private nextOf(stored: WordSignal, d: WordSignal, enable: WordSignal): WordSignal {
    const { graph, signals } = this;
    if (stored.unknown === graph.zero)
      return signals.known(graph.select(enable.value, d.value, stored.value));
    return signals.exact(new UnknownBits(graph, signals).choose(enable, stored, d));
  }

  /** The words that a register or latch keeps: its value, and which bits are X if it can hold any. */
  private wordsOf(
    stored: WordSignal,
    next: WordSignal,
    { high, low, unknown }: Forces,
  ): (StoredWord & Pick<AsyncPins, 'set' | 'reset'>)[] {
    const { graph } = this;
    const value = { state: stored.value, next: next.value, set: high, reset: graph.or(low, unknown) };
    if (stored.unknown === graph.zero) return [value];
    return [value, { state: stored.unknown, next: next.unknown, set: unknown, reset: graph.or(high, low) }];
  }

  private inputsOf(cell: Cell): WordSignal[] {
    return cell.inputs.map((bus) => this.signals.gather(bus));
  }

  private addXCondition(mayStoreX: WordNode): void {
    this.mayStoreX = this.graph.or(this.mayStoreX, mayStoreX);
  }

  private forcesOf(cell: number, set: WordSignal, reset: WordSignal, stored: WordSignal): Forces {
    const { graph, signals } = this;
    if (set.value === graph.zero && reset.value === graph.zero && signals.anyX(set, reset) === graph.zero)
      return this.noForces;
    const without = (bits: WordNode, others: WordNode): WordNode =>
      others === graph.zero ? bits : graph.and(bits, graph.not(others, stored.value.width));
    const [sets, low] = [signals.highBits(set), signals.highBits(reset)];
    const [maySet, mayReset] = [signals.xBits(set), signals.xBits(reset)];
    const both = graph.and(sets, low);
    if (both !== graph.zero) this.conflicts.push({ cell, bits: graph.kept(both) });
    const unknown = graph.and(mayReset, graph.or(sets, maySet));
    if (stored.unknown === graph.zero) this.addXCondition(graph.any(unknown));
    const any = graph.or(graph.or(sets, low), unknown);
    return {
      high: without(sets, mayReset),
      low,
      unknown,
      any,
      maybeHigh: without(maySet, any),
      maybeLow: without(mayReset, any),
    };
  }

  /**
   * Bails out when a set or reset that is X could change a bit. Given the bit's `next` value, that spares the bits that
   * are X already, or have the value that the pin would force.
   */
  private checkUnknownForces({ maybeHigh, maybeLow }: Forces, next: WordSignal | undefined): void {
    const { graph } = this;
    if (maybeHigh === graph.zero && maybeLow === graph.zero) return;
    const isLow = next && graph.not(graph.or(next.value, next.unknown), maybeHigh.width);
    const harmful =
      next && isLow
        ? graph.or(graph.and(maybeHigh, isLow), graph.and(maybeLow, next.value))
        : graph.or(maybeHigh, maybeLow);
    this.addXCondition(graph.any(harmful));
  }

  private mayLoadX(
    d: WordSignal,
    enable: WordSignal,
    forced: WordNode,
    width: number,
    others = this.graph.zero,
  ): WordNode {
    const { graph, signals } = this;
    const unknown = signals.xBits(d);
    const loaded =
      unknown === graph.zero
        ? unknown
        : graph.any(graph.and(unknown, graph.not(graph.or(forced, others), width)));
    return graph.or(signals.xBits(enable), graph.and(enable.value, loaded));
  }

  private addClocked({ derived }: Domain, cell: number, [clock]: Bus, takes: WordNode): void {
    derived?.clocked.push({
      cell,
      clock,
      takes: this.graph.kept(takes),
      clockedAt: this.newState(MAX_WIDTH),
    });
  }

  private domainOf(pin: Bus, edge: Edge): Domain {
    const { graph } = this;
    const signal = this.signals.gather(pin);
    const isRising = edge === 'rising';
    // A clock pin that is always X or Z never changes, and so does no harm.
    const isDead = this.signals.xBits(signal) === graph.one;
    const clock = isDead ? graph.zero : signal.value;
    const inverse = inverseOf(clock);
    const [source, level] = inverse ? [inverse, Number(!isRising)] : [clock, Number(isRising)];
    if (!isDead) this.addXCondition(this.signals.xBits(signal));
    const key = 2 * source.id + level;
    return remembered(this.domains, key, () => {
      const derived = this.clockStates.has(source) ? undefined : this.derivedClock();
      return {
        clock: derived ? graph.kept(source) : source,
        level,
        derived,
        mayStoreX: graph.zero,
        registers: [],
        writes: [],
        samplers: [],
      };
    });
  }

  private derivedClock(): DerivedClock {
    const [lastLevel, muted, changedAt] = [1, 1, MAX_WIDTH].map(this.newState);
    return { lastLevel, muted, changedAt, clocked: [] };
  }
}
