import { type Bits, HIGH, LOW, MAX_WIDTH } from '../base/bits.ts';
import { LIMITS } from '../base/limits.ts';
import { LimitError } from '../base/problems.ts';
import { type ExactTime, scaleTime, type Time } from '../base/time.ts';
import { formatCount } from '../base/words.ts';
import { constant, isAll, ONE, repeat, ZERO } from './buses.ts';
import type { Bus, Cell, Channel, Edge, GateCell, Memory, Netlist, Origin, WriteCell } from './cells.ts';
import { CONSTANT_NETS, type Net, type NodeDriver, type PartNet } from './cells.ts';
import { Conductors, renumberGroup } from './channels/conductors.ts';
import type { CellFields, CellSink } from './channels/literals.ts';
import { lowerChannels } from './channels/lower.ts';
import { seedFor } from './seed.ts';
import { NetResolver } from './wiring.ts';

export interface BuildOptions {
  readonly timed?: boolean;
  readonly seed?: number;
  /** Turns each clock into an input cell named `value`, for test tables and truth tables. */
  readonly manualClocks?: boolean;
  /** For HDL: no channel drives an output or an input cell backwards, and capacitors are left out. */
  readonly oneWay?: boolean;
}

interface StorageOptions {
  readonly d: Bus;
  readonly enable?: Bus;
  /** Asynchronous: one bit for the whole word, or one for each bit. */
  readonly set?: Bus;
  readonly reset?: Bus;
  readonly init?: bigint;
  /** Needed where one part holds several. */
  readonly name?: string;
}

export interface RegisterOptions extends StorageOptions {
  readonly clock: Bus;
  readonly edge?: Edge;
}

export interface WriteOptions {
  readonly address: Bus;
  readonly data: Bus;
  readonly enable: Bus;
  readonly clock?: Bus;
  readonly trigger?: WriteCell['trigger'];
}

function sameWidth(buses: readonly Bus[]): number {
  const width = buses[0].length;
  for (let index = 1; index < buses.length; index++) {
    if (buses[index].length !== width)
      throw new RangeError(`Operands differ in width: ${buses.map((bus) => bus.length).join(', ')}`);
  }
  return width;
}

function spread(bus: Bus, width: number): Bus {
  return bus.length === 1 ? repeat(bus, width) : bus;
}

/**
 * Makes cells; `cells.ts` says what each means. `and`, `or`, `xor`, `not` and `mux` fold the constants that
 * unconnected optional pins leave behind.
 */
export class CellBuilder {
  /** The part being lowered. */
  origin: Origin = { parent: undefined, id: '' };

  private readonly cells: Cell[] = [];
  private readonly memories: Memory[] = [];
  private memoryWords = 0;
  private inputBits = 0;
  private wiring = new NetResolver();
  private readonly shown: Net[] = [];
  private readonly conductors = new Conductors();
  private readonly supplies: (PartNet & { readonly level: typeof LOW | typeof HIGH })[] = [];

  constructor(private readonly options: BuildOptions = {}) {}

  /** The first of `count` wires in a row. */
  reserveWires(count: number): number {
    return this.wiring.reserve(count);
  }

  /** A bus to be read now and driven later, as feedback needs. */
  wire(width: number): Bus {
    return this.wiring.fresh(width);
  }

  /** Makes `value` one of a wire's drivers. */
  drive(wire: Bus, value: Bus): void {
    sameWidth([wire, value]);
    this.wiring.drive(wire, value, 'strong', this.origin);
  }

  /** Makes two wires one, with no direction. */
  join(a: Bus, b: Bus): void {
    sameWidth([a, b]);
    this.wiring.join(a, b);
  }

  pull(wire: Bus, level: typeof LOW | typeof HIGH): void {
    this.wiring.drive(wire, this.source(String(level).repeat(wire.length)), 'pull', this.origin);
  }

  /** A pull that gives way to every driver, pull and resistor, as an open TTL input's own does. */
  faintPull(wire: Bus, level: typeof LOW | typeof HIGH = HIGH): void {
    const nets = wire.filter((net) => net >= CONSTANT_NETS);
    this.wiring.drive(nets, repeat([level], nets.length), 'faint', this.origin);
    this.conductors.faintlyPulled.push(...nets);
  }

  /** Says that a light or a probe shows a wire, which counts when a race is decided. */
  show(wire: Bus): void {
    this.shown.push(...wire);
  }

  /** Makes a wire a supply, unless something drives it. */
  supply(wire: Bus, level: typeof LOW | typeof HIGH): void {
    for (const net of wire) this.supplies.push({ net, level, origin: this.origin });
  }

  /** Joins two wires, both ways, while the one-bit `control` is 1. */
  channel(a: Bus, b: Bus, [control]: Bus, kind?: Pick<Channel, 'weak' | 'diode' | 'ohms'>): void {
    sameWidth([a, b]);
    a.forEach((net, bit) =>
      this.conductors.channels.push({ a: net, b: b[bit], control, origin: this.origin, ...kind }),
    );
  }

  /** `ohms` counts only beside a capacitor. */
  resistor(a: Bus, b: Bus, ohms?: number): void {
    this.channel(a, b, ONE, { weak: true, ohms });
  }

  capacitor([a]: Bus, [b]: Bus, farads: number): void {
    if (!this.options.oneWay) this.conductors.capacitors.push({ a, b, farads, origin: this.origin });
  }

  /** What an input with these thresholds, as shares of the supply, reads on a wire. Away from capacitors it is the wire. */
  schmitt([net]: Bus, falling: number, rising: number): Bus {
    if (net < CONSTANT_NETS) return [net];
    const out = this.wire(1);
    this.conductors.thresholds.push({ net, out: out[0], falling, rising, origin: this.origin });
    return out;
  }

  /** Says that a pin draws current, so that the voltage of a capacitor that feeds it is not known. */
  load(wire: Bus): void {
    for (const net of wire) this.conductors.loads.push({ net, origin: this.origin });
  }

  /** Says that only the changes on these pins matter, so that a coupling capacitor may feed them. */
  speakerPins(wire: Bus): void {
    this.conductors.speakerPins.push(...wire);
  }

  /** For a pin that takes a voltage between the levels: 0 while only capacitors are on it, else X. */
  analoguePin([net]: Bus): Bus {
    const out = this.wire(1);
    this.conductors.analoguePins.push({ net, out: out[0], origin: this.origin });
    return out;
  }

  /** The bus, with `level` in place of each Z. */
  floatingAs(bus: Bus, level: typeof LOW | typeof HIGH): Bus {
    const inputs = [bus, repeat([level], bus.length)];
    const drivers = [this.origin, this.origin];
    return this.emit({ kind: 'resolve', inputs, strong: 1, drivers }, bus.length);
  }

  /** A constant with nets of its own, which lead back to the part. */
  source(bits: Bits): Bus {
    return this.emit({ kind: 'constant', inputs: [], bits }, bits.length);
  }

  input(init: Bits, name = 'value'): Bus {
    return this.emit({ kind: 'input', inputs: [], init, name }, init.length);
  }

  clock(period: ExactTime, low = scaleTime(period, 1n, 2n)): Bus {
    return this.options.manualClocks
      ? this.input('0')
      : this.emit({ kind: 'clock', inputs: [], period, low }, 1);
  }

  /** 64 bits, never all 0, fixed by the run's seed and the part's path. */
  seed(): bigint {
    return seedFor(this.options.seed ?? 1, this.origin);
  }

  gate(kind: GateCell['kind'], inputs: readonly Bus[], invert = false): Bus {
    // Most cells are gates, and a plain literal is much quicker than the spread in `emit`.
    const out = this.outputFor(kind, inputs, sameWidth(inputs));
    this.cells.push({ out, origin: this.origin, kind, inputs, invert });
    return out;
  }

  /** Turns Z into X. */
  buffer(bus: Bus): Bus {
    return this.gate('and', [bus]);
  }

  /** 1 in each bit that is 1, and 0 for 0, X and Z alike. */
  isHigh(bus: Bus): Bus {
    if (bus.every((net) => net <= HIGH)) return bus;
    return this.emit({ kind: 'and', inputs: [bus], invert: false, lenient: true }, bus.length);
  }

  not(bus: Bus): Bus {
    return bus.every((net) => net <= HIGH) ? bus.map((net) => HIGH - net) : this.gate('and', [bus], true);
  }

  and(...inputs: Bus[]): Bus {
    return inputs.find((bus) => isAll(bus, LOW)) ?? this.withoutNeutral('and', inputs, HIGH);
  }

  or(...inputs: Bus[]): Bus {
    return inputs.find((bus) => isAll(bus, HIGH)) ?? this.withoutNeutral('or', inputs, LOW);
  }

  xor(...inputs: Bus[]): Bus {
    return this.withoutNeutral('xor', inputs, LOW);
  }

  add(a: Bus, b: Bus, carry = ZERO): Bus {
    return this.emit({ kind: 'add', inputs: [a, b, carry] }, sameWidth([a, b]));
  }

  subtract(a: Bus, b: Bus, borrow = ZERO): Bus {
    return this.emit({ kind: 'subtract', inputs: [a, b, borrow] }, sameWidth([a, b]));
  }

  multiply(a: Bus, b: Bus): Bus {
    return this.emit({ kind: 'multiply', inputs: [a, b] }, sameWidth([a, b]));
  }

  divide(a: Bus, b: Bus): Bus {
    return this.emit({ kind: 'divide', inputs: [a, b] }, sameWidth([a, b]));
  }

  remainder(a: Bus, b: Bus): Bus {
    return this.emit({ kind: 'remainder', inputs: [a, b] }, sameWidth([a, b]));
  }

  equal(a: Bus, b: Bus): Bus {
    sameWidth([a, b]);
    return this.emit({ kind: 'equal', inputs: [a, b] }, 1);
  }

  /** Whether a bus holds a given number. */
  is(bus: Bus, value: bigint | number): Bus {
    return this.equal(bus, constant(value, bus.length));
  }

  less(a: Bus, b: Bus): Bus {
    sameWidth([a, b]);
    return this.emit({ kind: 'less', inputs: [a, b] }, 1);
  }

  shiftLeft(data: Bus, distance: Bus, fill = ZERO): Bus {
    return this.emit({ kind: 'shiftLeft', inputs: [data, distance, fill] }, data.length);
  }

  shiftRight(data: Bus, distance: Bus, fill = ZERO): Bus {
    return this.emit({ kind: 'shiftRight', inputs: [data, distance, fill] }, data.length);
  }

  mux(select: Bus, choices: readonly Bus[]): Bus {
    const width = sameWidth(choices);
    if (select.some((net) => net > HIGH))
      return this.emit({ kind: 'mux', inputs: [select, ...choices] }, width);
    return choices[select.reduceRight((sum, net) => sum * 2 + net, 0)] ?? constant(0, width);
  }

  tristate(data: Bus, enable: Bus): Bus {
    return this.emit({ kind: 'tristate', inputs: [data, enable] }, data.length);
  }

  /** Makes a cell only if the circuit is timed. */
  delay(data: Bus, delay: Time): Bus {
    if (!this.options.timed || delay === 0n) return data;
    return this.emit({ kind: 'delay', inputs: [data], delay }, data.length);
  }

  register(options: RegisterOptions): Bus {
    const { d, clock, enable = ONE, edge = 'rising', init = 0n, name = 'q' } = options;
    const inputs = [d, clock, enable, ...this.asynchronousPins(d, options)] as const;
    return this.emit({ kind: 'register', inputs, edge, init, name }, d.length);
  }

  latch({ d, enable = ONE, init = 0n, name = 'q', ...rest }: StorageOptions): Bus {
    const inputs = [d, enable, ...this.asynchronousPins(d, rest)] as const;
    return this.emit({ kind: 'latch', inputs, init, name }, d.length);
  }

  /** Adds a memory, and gives the index that `read` and `write` take. */
  memory(
    addressWidth: number,
    width: number,
    init: BigUint64Array = new BigUint64Array(),
    name = 'words',
  ): number {
    this.memoryWords += Math.max(init.length, Math.min(2 ** addressWidth, LIMITS.emptyMemoryWords));
    if (this.memoryWords > LIMITS.memoryWords) {
      throw new LimitError(`the memories hold more than ${formatCount(LIMITS.memoryWords)} words in all.`);
    }
    return this.memories.push({ origin: this.origin, name, addressWidth, width, init }) - 1;
  }

  read(memory: number, address: Bus): Bus {
    return this.emit({ kind: 'read', inputs: [address], memory }, this.memories[memory].width);
  }

  write(memory: number, { address, data, enable, clock = ZERO, trigger = 'rising' }: WriteOptions): void {
    this.emit({ kind: 'write', inputs: [address, data, clock, enable], memory, trigger }, 0);
  }

  sample(name: string, data: Bus, clock: Bus, enable = ONE): void {
    this.emit({ kind: 'sample', inputs: [data, clock, enable], name }, 0);
  }

  /** `netOf` gives the netlist's net for each net that this builder handed out. */
  finish(): { netlist: Netlist; netOf: Int32Array } {
    const { cells, memories, conductors, options } = this;
    this.driveSupplies();
    // Without capacitors, an input with thresholds reads its wire as it is.
    if (conductors.capacitors.length === 0) {
      for (const { out, net } of conductors.thresholds.splice(0)) this.drive([out], [net]);
    }
    const ends = conductors.ends();
    const { netCount, netOf, detached } = this.wiring.finish(cells, ends);
    const netlist = {
      cells,
      netCount,
      memories,
      timed: options.timed ?? false,
      shown: this.shown.map((net) => netOf[net]),
      groups: [],
      analoguePins: [],
    };
    return ends.length === 0 ? { netlist, netOf } : this.withChannels(netlist, netOf, detached);
  }

  /** A second pass, because channels are lowered on the finished nets, where it is plain what drives each. */
  private withChannels(
    netlist: Netlist,
    netOf: Int32Array,
    detached: readonly NodeDriver[],
  ): { netlist: Netlist; netOf: Int32Array } {
    const { cells, conductors, options } = this;
    this.wiring = new NetResolver();
    this.wiring.reserve(netlist.netCount - CONSTANT_NETS);
    const sink: CellSink = {
      emit: (fields, width, origin) => {
        this.origin = origin;
        return { out: this.emit(fields, width), index: cells.length - 1 };
      },
      replace: (index, fields) =>
        (cells[index] = { ...fields, out: cells[index].out, origin: cells[index].origin }),
      drive: ({ node, net, strength, origin }) => this.wiring.drive([node], [net], strength, origin),
    };
    const lowered = lowerChannels(netlist, conductors.renumbered(netOf), detached, sink, options.oneWay);
    const second = this.wiring.finish(cells);
    return {
      netlist: {
        ...netlist,
        netCount: second.netCount,
        shown: netlist.shown.map((net) => second.netOf[net]),
        groups: lowered.groups.map((group) => renumberGroup(group, second.netOf)),
        analoguePins: lowered.analoguePins.map((pin) => ({ ...pin, net: second.netOf[pin.net] })),
      },
      netOf: netOf.map((net) => second.netOf[net]),
    };
  }

  private driveSupplies(): void {
    const undriven = this.wiring.undriven(this.supplies.map(({ net }) => net));
    const driven = new Set<string>();
    for (const { net, level, origin } of this.supplies) {
      const root = this.wiring.rootOf(net);
      if (!undriven.has(root) || driven.has(`${root} ${level}`)) continue;
      driven.add(`${root} ${level}`);
      this.origin = origin;
      this.drive([net], this.source(String(level)));
    }
  }

  private asynchronousPins(d: Bus, { set = ZERO, reset = ZERO }: Partial<StorageOptions>): [Bus, Bus] {
    const pins: [Bus, Bus] = [spread(set, d.length), spread(reset, d.length)];
    sameWidth([d, ...pins]);
    return pins;
  }

  private withoutNeutral(kind: GateCell['kind'], inputs: Bus[], neutral: typeof LOW | typeof HIGH): Bus {
    const active = inputs.filter((bus) => !isAll(bus, neutral));
    return active.length > 1 ? this.gate(kind, active) : (active[0] ?? inputs[0] ?? [neutral]);
  }

  private emit(fields: CellFields, width: number): Bus {
    const out = this.outputFor(fields.kind, fields.inputs, width);
    this.cells.push({ out, origin: this.origin, ...fields });
    return out;
  }

  /** Fresh nets for one more cell, if the limits allow it. */
  private outputFor(kind: Cell['kind'], inputs: readonly Bus[], width: number): Bus {
    if (width > MAX_WIDTH) throw new RangeError(`A ${kind} cell cannot be ${width} bits wide`);
    if (this.cells.length >= LIMITS.flatCells) {
      throw new LimitError(`the circuit needs more than ${formatCount(LIMITS.flatCells)} cells.`);
    }
    for (let index = 0; index < inputs.length; index++) this.inputBits += inputs[index].length;
    if (this.inputBits > LIMITS.flatPinBits) {
      throw new LimitError(
        `the circuit's cells read more than ${formatCount(LIMITS.flatPinBits)} bits in all.`,
      );
    }
    return this.wiring.fresh(width);
  }
}
