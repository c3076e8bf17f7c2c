import { sameItems } from '../../../../base/lists.ts';
import { isAutomaticName } from '../../../../document/names.ts';
import type { SheetPlan } from '../../../../elaborate/plan.ts';
import { type Bus, CONSTANT_NETS, type Net, type ResolveCell } from '../../../../netlist/cells.ts';
import {
  type Direction,
  type HdlExpression,
  literal,
  number,
  type HdlSignal,
  slice,
} from '../model/expression.ts';
import type { Module, Port, Seed } from '../model/module.ts';
import { type Language, Names } from '../model/names.ts';
import { CellWriter } from './cell-writer.ts';
import { Graph } from './graph.ts';
import { commentOf, inputsFirst, namePorts, portOrder, type WantedPort } from './ports.ts';
import { type Contact, isPinOfSheet, sheetCells, type SheetCells } from './sheet-cells.ts';
import { Signals } from './signals.ts';

/** What one sheet's module needs to know of the others. */
export interface ModuleContext {
  readonly language: Language;
  moduleOf(plan: SheetPlan): Module;
  /** Whether another sheet places it, and so may drive its ports. */
  isPlaced(plan: SheetPlan): boolean;
  isPlacedOnce(plan: SheetPlan): boolean;
  /** Where the random source at `path` starts in the sheet's first instance. */
  seedOf(plan: SheetPlan, path: readonly string[]): bigint;
}

const SEED_WIDTH = 64;

class SheetModule {
  private readonly cells: SheetCells;
  private readonly graph: Graph;
  private readonly names: Names;
  private readonly signals: Signals;
  private readonly writer: CellWriter;
  private readonly nets: [name: string, bus: Bus][];
  private readonly inners = new Map<string, SheetPlan>();
  /** The sheet's own ports and devices. */
  private readonly terminals: Contact[];
  /** The nets with several drivers that cannot be written as one conditional expression. */
  private readonly lines: ResolveCell[];
  private readonly lineNets: ReadonlySet<Net>;
  private readonly seeds = new Map<string, Seed>();
  private readonly ports = new Map<Contact | string, Port>();

  constructor(
    private readonly plan: SheetPlan,
    private readonly around: ModuleContext,
  ) {
    this.cells = sheetCells(plan, around.moduleOf);
    const { instance, contacts, netlist } = this.cells;
    const order = portOrder(plan.sheet);
    const innerOf = new Map(plan.parts.map(({ part, inner }) => [part.id, inner]));
    for (const id of order) {
      const inner = innerOf.get(id);
      if (inner) this.inners.set(id, inner);
    }
    this.terminals = order.flatMap((id) => (this.inners.has(id) ? [] : (contacts.get(id) ?? [])));
    this.nets = [...plan.nets.keys()]
      .filter((name) => !isAutomaticName(name))
      .map((name) => [name, instance.net(name) ?? []]);

    const touched = [...contacts.values()]
      .flat()
      .filter(({ bus, driver }) => !driver || !sameItems(bus, driver));
    this.graph = new Graph(netlist.cells, [
      ...touched.map(({ bus }) => bus),
      ...this.nets.map(([, bus]) => bus),
    ]);
    const leaving = new Set(
      around.isPlaced(plan) ? this.terminals.filter(isPinOfSheet).flatMap(({ bus }) => bus) : [],
    );
    this.lines = this.graph.cells
      .filter((cell) => cell.kind === 'resolve')
      .filter((cell) => !this.graph.isChoice(cell) || cell.out.some((net) => leaving.has(net)));
    this.lineNets = new Set(this.lines.flatMap(({ out }) => out));

    this.names = new Names(around.language);
    this.signals = new Signals(this.graph, this.names);
    this.writer = new CellWriter(
      this.graph,
      this.signals,
      netlist.memories,
      (id) => this.seeds.get(JSON.stringify([id]))?.signal,
    );
  }

  build(name: string): Module {
    const { signals, writer, plan } = this;
    this.makePorts();
    this.names.take(name);
    this.showNets();
    this.makeSeeds();
    this.placeDrivers();
    for (const [id, inner] of this.inners) this.placeSubcircuit(id, this.around.moduleOf(inner));
    const copies = writer.finish();
    const items = plan.sheet.parts.flatMap(({ id }) => writer.items.get(id) ?? []);
    return {
      name,
      comment: commentOf(plan.sheet, name),
      seeds: [...this.seeds.values()],
      ports: inputsFirst([...this.ports.values()]),
      signals: signals.declared,
      memories: [...writer.memories.values()],
      items: [...items, ...copies],
    };
  }

  private innerPort({ path: [id], pin }: Contact): Port | undefined {
    const inner = this.inners.get(id);
    return (
      inner && this.around.moduleOf(inner).ports.find((port) => isPinOfSheet(port) && port.path[0] === pin)
    );
  }

  /** The nets that may float, or be driven from inside a subcircuit as well as from outside it. */
  private floatingNets(): (net: Net) => boolean {
    const pins = [...this.cells.contacts.values()]
      .flat()
      .filter((contact) => this.innerPort(contact)?.signal.shared);
    const fromInside = new Set(pins.flatMap(({ bus }) => bus));
    return (net) => {
      const kind = this.graph.driverOf(net)?.kind;
      return (
        net >= CONSTANT_NETS &&
        (kind === undefined || kind === 'tristate' || this.lineNets.has(net) || fromInside.has(net))
      );
    };
  }

  private makePorts(): void {
    const floats = this.floatingNets();
    const { contacts } = this.cells;
    const readers = [...contacts.values()]
      .flat()
      .filter((contact) => this.innerPort(contact)?.signal.role !== 'output');
    const readInside = new Set(
      [
        ...this.graph.cells.flatMap(({ inputs }) => inputs),
        ...readers.filter(({ type }) => type !== 'output').map(({ bus }) => bus),
      ].flat(),
    );
    const isPlaced = this.around.isPlaced(this.plan);
    const taken = new Set<Net>();
    const roleOf = (contact: Contact): Direction => {
      const { bus, driver } = contact;
      const isTwoWay = driver
        ? bus.some((net) => this.lineNets.has(net))
        : isPlaced && isPinOfSheet(contact) && bus.some((net) => floats(net) && readInside.has(net));
      // Two ports cannot be one wire, so only the first on a line is two-way.
      const isFirst = isTwoWay && !bus.some((net) => taken.has(net));
      if (isFirst) for (const net of bus) taken.add(net);
      return isFirst ? 'inout' : driver ? 'input' : 'output';
    };
    const inputs = new Map(
      this.terminals.filter(({ driver }) => driver).map((contact) => [contact, roleOf(contact)]),
    );
    const wanted = new Map<Contact | string, WantedPort>();
    for (const contact of this.terminals) {
      const role = inputs.get(contact) ?? roleOf(contact);
      wanted.set(contact, { ...contact, role, shared: role !== 'input' && contact.bus.some(floats) });
    }
    for (const [id, inner] of this.inners) {
      for (const port of this.around.moduleOf(inner).ports.filter((each) => !isPinOfSheet(each))) {
        const { role, shared, name } = port.signal;
        wanted.set(`${id}\n${name}`, { ...port, path: [id, ...port.path], role: role as Direction, shared });
      }
    }
    const ports = namePorts([...wanted.values()], this.names);
    [...wanted.keys()].forEach((key, index) => this.ports.set(key, ports[index]));
  }

  private portOf(key: Contact | string): Port {
    return this.ports.get(key) as Port;
  }

  /** Inputs are read where they come in. A named net comes before the outputs on it, unless one has its name. */
  private showNets(): void {
    const { signals, terminals } = this;
    const floats = this.floatingNets();
    const incoming = terminals.filter((contact) => this.portOf(contact).signal.role !== 'output');
    for (const contact of incoming) {
      const { signal } = this.portOf(contact);
      const bus = signal.role === 'input' ? (contact.driver ?? contact.bus) : contact.bus;
      signals.show(signal, bus);
      // The bits of a two-way port that plain logic drives are filled like any output's.
      bus.forEach(
        (net, index) =>
          (signal.role === 'input' || floats(net) || contact.driver) && signals.settle(signal, [net], index),
      );
    }
    const outgoing = terminals.filter((contact) => this.portOf(contact).signal.role === 'output');
    const byBus = new Map(incoming.map((contact) => [contact.bus.join(), contact]));
    const byName = new Map(outgoing.map((contact) => [this.portOf(contact).signal.name, contact]));
    const hasSameName = ([name, bus]: [string, Bus]): boolean => sameItems(byName.get(name)?.bus ?? [], bus);
    const nets = this.nets.filter((net) => !byBus.has(net[1].join()) && !hasSameName(net));
    this.names.takeAll(nets.map(([name]) => name)).forEach((name, index) => {
      const [wanted, bus] = nets[index];
      const bits = this.graph.constantOn(bus);
      const nature = bits
        ? ({ role: 'constant', value: literal(bits) } as const)
        : ({ role: 'wire' } as const);
      signals.show({ name, width: bus.length, ...nature, note: name === wanted ? undefined : wanted }, bus);
    });
    for (const contact of outgoing) {
      const [port, source] = [this.portOf(contact), byBus.get(contact.bus.join())];
      signals.show(port.signal, contact.bus);
      if (source && isPinOfSheet(source) && isPinOfSheet(contact)) port.through = this.portOf(source);
    }
  }

  private makeSeeds(): void {
    const { around, plan } = this;
    const passed = [...this.inners].flatMap(([id, inner]) =>
      around.isPlacedOnce(inner) ? [] : around.moduleOf(inner).seeds.map(({ path }) => [id, ...path]),
    );
    for (const path of [...Array.from(this.cells.seeded, (id) => [id]), ...passed]) {
      const name = this.names.take(`${path.join('_')}_seed`.toUpperCase());
      const value = number(around.seedOf(plan, path), SEED_WIDTH);
      this.seeds.set(JSON.stringify(path), {
        path,
        signal: { name, width: SEED_WIDTH, role: 'parameter', value },
      });
    }
  }

  /** Gives a signal to each run of nets that is not yet written to one. */
  private claimRest(bus: Bus, wanted: string, shared: boolean | undefined): void {
    for (let low = 0, end = 0; low < bus.length; low = end + 1) {
      for (end = low; end < bus.length && !this.signals.hasHome(bus[end]);) end++;
      if (end > low) this.signals.claim(bus.slice(low, end), [wanted]).signal.shared ||= shared;
    }
  }

  private placeDrivers(): void {
    const { graph, signals, writer } = this;
    // A tristate that drives a two-way port by itself is a line's only driver here.
    const alone = graph.cells.filter(
      ({ kind, out }) => kind === 'tristate' && out.some((net) => signals.hasHome(net)),
    );
    const lines = [
      ...this.lines,
      ...alone.map(({ out, origin }): ResolveCell => ({
        kind: 'resolve',
        inputs: [out],
        out,
        origin,
        strong: 1,
        drivers: [origin],
      })),
    ];
    for (const { out, origin } of lines) this.claimRest(out, `${origin.id}_line`, true);
    const contacts = [...this.cells.contacts.values()].flat();
    for (const contact of contacts) {
      const inner = this.innerPort(contact)?.signal;
      const isNeeded = inner?.role === 'inout' || contact.bus.some((net) => graph.readsOf(net) > 0);
      if (inner && contact.driver && isNeeded)
        this.claimRest(contact.bus, `${contact.path[0]}_${inner.name}`, inner.shared);
    }
    for (const cell of graph.cells) {
      if (cell.out.some((net) => signals.isShown(net)) && !signals.hasHome(cell.out[0])) writer.place(cell);
    }
    const isLine = (contact: Contact): boolean => this.ports.get(contact)?.signal.role !== 'input';
    const outside = new Set(contacts.filter(isLine).flatMap(({ driver }) => driver ?? []));
    for (const line of lines) writer.driveLine(line, outside);
  }

  private placeSubcircuit(id: string, module: Module): void {
    const { writer, signals } = this;
    const contacts = new Map(this.cells.contacts.get(id)?.map((contact) => [contact.pin, contact]));
    const connections = new Map<HdlSignal, HdlExpression>();
    for (const port of module.ports) {
      const contact = isPinOfSheet(port) ? contacts.get(port.path[0]) : undefined;
      if (!isPinOfSheet(port))
        connections.set(port.signal, slice(this.portOf(`${id}\n${port.signal.name}`).signal));
      else if (contact && (!contact.driver || signals.hasHome(contact.bus[0]))) {
        const mayBeClock = contact.bus.length === 1;
        connections.set(
          port.signal,
          contact.driver || mayBeClock ? writer.direct(contact.bus) : writer.plain(contact.bus),
        );
      }
    }
    const parameters = new Map<HdlSignal, HdlExpression>();
    for (const { signal, path } of module.seeds) {
      const seed = this.seeds.get(JSON.stringify([id, ...path]));
      if (seed) parameters.set(signal, slice(seed.signal));
    }
    writer.add(
      { kind: 'placement', name: this.names.take(id, `${id}_instance`), module, parameters, connections },
      id,
    );
  }
}

export function sheetModule(plan: SheetPlan, name: string, around: ModuleContext): Module {
  return new SheetModule(plan, around).build(name);
}
