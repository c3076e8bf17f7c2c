import { MAX_WIDTH } from '../../../base/bits.ts';
import type {
  Bus,
  Cell,
  Edge,
  LatchCell,
  RegisterCell,
  SampleCell,
  WriteCell,
} from '../../../netlist/cells.ts';
import { type Graph, inverseOf, type Node } from './graph.ts';
import type { Conflict, DerivedClock, Domain, Forcing, Stored, WritePort } from './model.ts';
import type { Signal, Signals } from './signals.ts';

/** Sorts the storage of a netlist by what triggers it. */
export class Storage {
  readonly domains = new Map<number, Domain>();
  readonly forcings: Forcing[] = [];
  readonly latches: Stored[] = [];
  readonly orderedWrites: WritePort[] = [];
  readonly conflicts: Conflict[] = [];
  doubt: Node;

  constructor(
    private readonly graph: Graph,
    private readonly signals: Signals,
    private readonly newState: (width: number) => Node,
    private readonly clockStates: ReadonlySet<Node>,
  ) {
    this.doubt = graph.zero;
  }

  register(cell: RegisterCell, index: number, state: Node): void {
    const { graph } = this;
    const [d, , enable, set, reset] = this.inputsOf(cell);
    const forced = this.forcedBits(index, set, reset);
    const isForced = forced !== graph.zero;
    const domain = this.domainOf(cell.inputs[1], cell.edge);
    const next = graph.kept(graph.select(enable.value, d.value, state));
    domain.registers.push({ cell: index, state, next, isForced });
    domain.doubt = graph.or(domain.doubt, this.doubtOfLoad(d, enable, forced, state.width));
    if (!isForced) return this.addClocked(domain, index, cell.inputs[1], enable.value);
    const [held, heldValue] = [this.newState(state.width), this.newState(state.width)];
    const pins = { set: graph.kept(set.value), reset: graph.kept(reset.value) };
    this.forcings.push({ cell: index, state, held, heldValue, ...pins });
    const isFree = graph.any(graph.not(graph.or(forced, held), state.width));
    this.addClocked(domain, index, cell.inputs[1], graph.and(enable.value, isFree));
  }

  latch(cell: LatchCell, index: number, state: Node): void {
    const { graph } = this;
    const [d, enable, set, reset] = this.inputsOf(cell);
    const forced = this.forcedBits(index, set, reset);
    const followed = graph.select(enable.value, d.value, state);
    const next = graph.and(graph.or(followed, set.value), graph.not(reset.value, state.width));
    this.latches.push({ cell: index, state, next: graph.kept(next) });
    this.suspect(this.doubtOfLoad(d, enable, forced, state.width));
  }

  /** All the ports of one memory. */
  writes(ports: readonly (readonly [number, WriteCell])[]): void {
    const { graph, signals } = this;
    const domains = ports.map(([, { trigger, inputs }]) =>
      trigger === 'level' ? undefined : this.domainOf(inputs[2], trigger),
    );
    const isOrdered = domains.some((domain) => !domain || domain !== domains[0]);
    ports.forEach(([index, cell], place) => {
      const [address, data, , enable] = this.inputsOf(cell);
      const domain = domains[place];
      const whileEnabled = (node: Node): Node => graph.select(enable.value, node, graph.zero);
      const port = {
        memory: cell.memory,
        width: cell.inputs[1].length,
        address: graph.kept(whileEnabled(address.value)),
        data: graph.kept(whileEnabled(data.value)),
        enable: graph.kept(enable.value),
        followsLevel: !domain,
      };
      const doubt = graph.or(signals.doubt(enable), whileEnabled(signals.anyDoubt(address, data)));
      if (isOrdered) this.orderedWrites.push(port);
      if (!domain) return this.suspect(doubt);
      domain.writes.push(port);
      this.addClocked(domain, index, cell.inputs[2], enable.value);
      domain.doubt = graph.or(domain.doubt, doubt);
    });
  }

  sample(cell: SampleCell, index: number): void {
    const { graph } = this;
    const [data, , enable] = this.inputsOf(cell);
    const domain = this.domainOf(cell.inputs[1], 'rising');
    domain.samplers.push({ cell: index, data: graph.kept(data.value), enable: graph.kept(enable.value) });
    domain.doubt = graph.or(
      domain.doubt,
      graph.or(enable.unknown, graph.and(enable.value, graph.any(data.unknown))),
    );
  }

  private inputsOf(cell: Cell): Signal[] {
    return cell.inputs.map((bus) => this.signals.gather(bus));
  }

  private suspect(doubt: Node): void {
    this.doubt = this.graph.or(this.doubt, doubt);
  }

  private forcedBits(cell: number, set: Signal, reset: Signal): Node {
    const { graph } = this;
    const both = graph.and(set.value, reset.value);
    if (both !== graph.zero) this.conflicts.push({ cell, bits: graph.kept(both) });
    this.suspect(this.signals.anyDoubt(set, reset));
    return graph.or(set.value, reset.value);
  }

  private doubtOfLoad(d: Signal, enable: Signal, forced: Node, width: number): Node {
    const { graph, signals } = this;
    const doubt = signals.doubt(d);
    const loaded = doubt === graph.zero ? doubt : graph.any(graph.and(doubt, graph.not(forced, width)));
    return graph.or(signals.doubt(enable), graph.and(enable.value, loaded));
  }

  private addClocked({ derived }: Domain, cell: number, [clock]: Bus, takes: Node): void {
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
    const inverse = inverseOf(signal.value);
    const [source, level] = inverse ? [inverse, Number(!isRising)] : [signal.value, Number(isRising)];
    // A clock pin that always floats never changes, and so does no harm.
    this.suspect(signal.floating === graph.one ? signal.unknown : this.signals.doubt(signal));
    const key = 2 * source.id + level;
    let domain = this.domains.get(key);
    if (!domain) {
      const derived = this.clockStates.has(source) ? undefined : this.derivedClock();
      const clock = derived ? graph.kept(source) : source;
      domain = { clock, level, derived, doubt: graph.zero, registers: [], writes: [], samplers: [] };
      this.domains.set(key, domain);
    }
    return domain;
  }

  private derivedClock(): DerivedClock {
    const [lastLevel, muted, changedAt] = [1, 1, MAX_WIDTH].map(this.newState);
    return { lastLevel, muted, changedAt, clocked: [] };
  }
}
