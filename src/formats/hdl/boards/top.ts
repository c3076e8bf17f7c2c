import { widthFor } from '../../../base/bits.ts';
import { groupBy, own } from '../../../base/lists.ts';
import { CircuitError, errorOf, type Problem, problemAt } from '../../../base/problems.ts';
import { secondsOf, floorTime } from '../../../base/time.ts';
import { listOf } from '../../../base/words.ts';
import { type Circuit, hasRole } from '../../../document/circuit.ts';
import { partPath } from '../../../netlist/cells.ts';
import { frequencyText } from '../../../parts/io/clock.ts';
import type { Modules } from '../writing/modules/modules.ts';
import {
  arithmetic,
  compare,
  concat,
  type HdlExpression,
  FALSE,
  literal,
  not,
  number,
  type HdlSignal,
  slice,
  type Slice,
} from '../writing/model/expression.ts';
import {
  firstOf,
  type ModuleItem,
  labelOf,
  type Module,
  type Port,
  set,
  type Statement,
} from '../writing/model/module.ts';
import { Names } from '../writing/model/names.ts';
import type { Board, BoardPin, Use } from './board.ts';
import { boardNamed } from './catalog.ts';
import { type Constraints, constraintsFor, groupOf } from './constraints.ts';
import {
  bitsOfPort,
  type DesignPort,
  frequencyOf,
  type PinLink,
  type PortBit,
  readMapping,
} from './mapping.ts';

export interface BoardFiles {
  readonly module: Module;
  readonly constraints: readonly string[];
  readonly format: Board['format'];
  readonly warnings: readonly Problem[];
}

/** A divided clock gets a warning if its frequency is wrong by more than this fraction. */
const FREQUENCY_TOLERANCE = 0.001;

/** Hardware that needs these driven as soon as its group is in use, whether the design drives them or not. */
const COMPANIONS: readonly Use[] = ['digit', 'segment', 'blank', 'videoClock', 'amplifier', 'sramControl'];

/** The ports of the top module: those of the sheet, and one for each pin of a control, a light or a display. */
export function exportedPorts({ top, design }: Modules): DesignPort[] {
  const { source } = design.top.sheet;
  return top.ports.map((port) => {
    const { path, type, pin, signal } = port;
    const settings = design.top.at(path.slice(0, -1))?.part(path[path.length - 1])?.info.settings ?? {};
    return {
      name: labelOf(port),
      width: signal.width,
      direction: signal.role as DesignPort['direction'],
      range: own(source?.ranges, labelOf(port)),
      part: source && path.length === 1 ? undefined : { type, pin, settings },
    };
  });
}

/** Each pin of a header may go either way, so it is a port by itself. */
function portNameOf({ port, bit, direction, use }: BoardPin): string {
  return use === 'header' && direction === 'either' && bit !== undefined ? `${port}_${bit}` : port;
}

/** The module that stands between the board's pins and the main sheet's ports. */
class BoardTop {
  readonly causes: string[] = [];
  private readonly names: Names;
  private readonly ports = new Map<string, HdlSignal>();
  private readonly signals: HdlSignal[] = [];
  private readonly items: ModuleItem[] = [];
  private readonly synchronising: Statement[] = [];
  private readonly dividers: Constraints['dividers'][number][] = [];
  private readonly outputs = new Map<BoardPin, HdlExpression>();
  private readonly clock: Slice;

  constructor(
    private readonly board: Board,
    private readonly frequency: number,
    private readonly modules: Modules,
    private readonly bits: readonly PortBit[],
    private readonly links: ReadonlyMap<PortBit, PinLink>,
  ) {
    this.names = new Names(modules.language);
    const directions = new Map<string, DesignPort['direction']>([[board.pins[0].port, 'input']]);
    for (const [{ port }, { pin }] of links) {
      const isOutput = pin.direction === 'output' || port.direction === 'output';
      directions.set(portNameOf(pin), isOutput ? 'output' : this.isPassedThrough(port) ? 'inout' : 'input');
    }
    const groups = new Set(Array.from(links.values(), ({ pin }) => pin.use !== 'hex' && groupOf(pin)));
    for (const pin of board.pins) {
      if (COMPANIONS.includes(pin.use) && groups.has(groupOf(pin))) directions.set(pin.port, 'output');
      // Tiny Tapeout wants every one of its ports.
      if (board.format === 'yaml' && pin.direction !== 'either') directions.set(pin.port, pin.direction);
    }
    for (const [port, pins] of groupBy(board.pins, portNameOf)) {
      const role = directions.get(port);
      if (role) this.ports.set(port, { name: this.names.take(port), width: pins.length, role });
    }
    this.clock = this.pinOf(board.pins[0]);
  }

  module(): Module {
    const { top, names } = this.modules;
    const { name, title, format } = this.board;
    const connections = new Map<HdlSignal, HdlExpression>();
    const bitsByPort = groupBy(this.bits, (bit) => bit.port.name);
    for (const port of top.ports) {
      const bits = bitsByPort.get(labelOf(port)) ?? [];
      const wiring = port.signal.role === 'output' ? this.output(port, bits) : this.input(port, bits);
      if (wiring) connections.set(port.signal, wiring);
    }
    if (this.synchronising.length > 0) this.addProcess('synchronise', this.synchronising);
    this.items.push({
      kind: 'placement',
      name: this.names.take('circuit'),
      module: top,
      parameters: new Map(),
      connections,
    });
    this.driveOutputs();
    return {
      name: names.take(format === 'yaml' ? `tt_um_${top.name}` : `${top.name}_${name.replaceAll('-', '_')}`),
      comment: [
        `Puts ${top.name} on a ${title}. Each input passes two flip-flops, since a switch changes when it likes.`,
      ],
      seeds: [],
      ports: Array.from(this.ports, ([name, signal]) => ({
        signal,
        path: [name],
        type: signal.role,
        init: (signal.role === 'inout' ? 'z' : '0').repeat(signal.width),
      })),
      signals: this.signals,
      memories: [],
      items: this.items,
    };
  }

  constraints(top: string): string[] {
    const labels = new Map(Array.from(this.links, ([{ label }, { pin }]) => [pin, label]));
    const pins = this.board.pins.flatMap((pin) => {
      const signal = this.ports.get(portNameOf(pin));
      return signal
        ? { pin, name: signal.name + (signal.width > 1 ? `[${pin.bit}]` : ''), label: labels.get(pin) }
        : [];
    });
    return constraintsFor(this.board, { top, pins, frequency: this.frequency, dividers: this.dividers });
  }

  /** Whether a two-way port lies bit for bit on a memory's data pins, to which it is then plainly wired. */
  private isPassedThrough(port: DesignPort): boolean {
    const data = this.board.pins.filter(({ use }) => use === 'sramData');
    const links = this.bits.filter((bit) => bit.port === port).map((bit) => this.links.get(bit));
    return (
      port.direction === 'inout' &&
      links.length === data.length &&
      links.every((link, bit) => link?.pin === data[bit] && !link.inverted)
    );
  }

  private declare(wanted: string, width: number, value?: HdlExpression): Slice {
    const signal: HdlSignal = { name: this.names.take(wanted), width, role: 'wire', value };
    this.signals.push(signal);
    return slice(signal);
  }

  private addProcess(wanted: string, body: readonly Statement[]): void {
    this.items.push({
      kind: 'process',
      name: this.names.take(wanted),
      clock: { signal: this.clock, edge: 'rising' },
      body,
    });
  }

  private pinOf(pin: BoardPin): Slice {
    const signal = this.ports.get(portNameOf(pin)) as HdlSignal;
    return slice(signal, signal.width > 1 ? pin.bit : 0, 1);
  }

  private input(port: Port, bits: readonly PortBit[]): HdlExpression {
    const { name, width, role } = port.signal;
    const link = this.links.get(bits[0]);
    if (link && this.isPassedThrough(bits[0].port)) return slice(this.pinOf(link.pin).signal);
    if (link?.pin.use === 'clock' && width === 1 && !link.inverted) return this.pinOf(link.pin);
    if (link?.pin.direction === 'output') return this.output(port, bits) as HdlExpression;
    const resting = literal(role === 'inout' ? port.init : port.init.replaceAll('z', '0'));
    const sources = bits.map((bit): HdlExpression => {
      const link = this.links.get(bit);
      if (!link) return literal(port.init[width - 1 - bit.bit].replace('z', '0'));
      return link.inverted ? not(this.pinOf(link.pin)) : this.pinOf(link.pin);
    });
    let value = resting;
    if (bits.some((bit) => this.links.has(bit))) {
      const start = literal(port.init.replaceAll('z', '0'));
      const [first, second] = ['early', 'steady'].map((stage) =>
        this.declare(`${name}_${stage}`, width, start),
      );
      this.synchronising.push(set(first, concat(...sources.toReversed())), set(second, first));
      value = second;
    } else {
      value = this.derivedClock(port) ?? value;
    }
    if (role !== 'inout') return value;
    const line = this.declare(`${name}_line`, width);
    this.items.push({ kind: 'assignment', target: line, value });
    return line;
  }

  /** A clock part that is mapped to no pin is made by dividing the board's clock. */
  private derivedClock(port: Port): HdlExpression | undefined {
    const label = labelOf(port);
    const cell = this.modules.design.netlist.cells.find(
      ({ kind, origin }) => kind === 'clock' && partPath(origin) === label,
    );
    if (cell?.kind !== 'clock') return undefined;
    const wanted = 1 / secondsOf(floorTime(cell.period));
    const half = Math.round(this.frequency / wanted / 2 - 0.01);
    const reached = this.frequency / Math.max(1, 2 * half);
    if (Math.abs(reached / wanted - 1) > FREQUENCY_TOLERANCE) {
      this.causes.push(
        `${label} runs at ${frequencyText(reached)} on the board, the nearest to ${frequencyText(wanted)} that a divider gives.`,
      );
    }
    if (half === 0) return this.clock;

    const clock = this.declare(`${port.signal.name}_divided`, 1, FALSE);
    clock.signal.note = frequencyText(reached);
    const toggle = set(clock, not(clock));
    const width = widthFor(half);
    const count = half > 1 ? this.declare(`${port.signal.name}_count`, width, number(0, width)) : undefined;
    const counting =
      count &&
      firstOf(
        [
          {
            condition: compare('==', count, number(half - 1, width)),
            body: [set(count, number(0, width)), toggle],
          },
        ],
        [set(count, arithmetic('add', count, number(1, width)))],
      );
    this.addProcess(`${port.signal.name}_divider`, counting ?? [toggle]);
    this.dividers.push({ name: clock.signal.name, divisor: 2 * half });
    return clock;
  }

  private output({ signal: { name, width } }: Port, bits: readonly PortBit[]): HdlExpression | undefined {
    if (!bits.some((bit) => this.links.has(bit))) return undefined;
    const wire = this.declare(this.ports.has(name) ? `${name}_out` : name, width);
    for (const bit of bits) {
      const [link, level] = [this.links.get(bit), slice(wire.signal, bit.bit, 1)];
      if (link) this.outputs.set(link.pin, link.inverted ? not(level) : level);
    }
    return wire;
  }

  /** The level of an output that no port drives. */
  private restingLevel({ use, index, port, bit, activeLow }: BoardPin): HdlExpression {
    const driven = [...this.outputs.keys()];
    if (use === 'videoClock') return this.clock;
    // If the circuit selects no digit, its segments show on the rightmost one.
    if (use === 'digit' && index === 0 && !driven.some((pin) => pin.use === 'digit')) return FALSE;
    const isEnable = port === 'uio_oe' && driven.some((pin) => pin.port === 'uio_out' && pin.bit === bit);
    return literal(activeLow || isEnable || ['tx', 'blank', 'amplifier'].includes(use) ? '1' : '0');
  }

  private driveOutputs(): void {
    for (const pin of this.board.pins.filter((each) => this.ports.get(portNameOf(each))?.role === 'output')) {
      const value = this.outputs.get(pin) ?? this.restingLevel(pin);
      this.items.push({ kind: 'assignment', target: this.pinOf(pin), value });
    }
  }
}

export function boardFiles({ board: mapping }: Circuit, modules: Modules): BoardFiles {
  if (!mapping)
    throw new CircuitError(
      'its ports are mapped to no board. Map them with File › FPGA board, or give the file a "board".',
    );
  const board = boardNamed(mapping.name);
  const bits = exportedPorts(modules).flatMap(bitsOfPort);
  const { links, faults } = readMapping(board, mapping.pins, bits);
  if (faults.size > 0) throw errorOf([...faults.values()]);

  const top = new BoardTop(board, frequencyOf(board.pins[0], mapping), modules, bits, links);
  const module = top.module();
  // A clock is divided from the oscillator, and a monitor's clock pin has no wire in a VGA cable.
  const needsPin = ({ port: { part } }: PortBit): boolean =>
    !part || !(hasRole(part, 'clock') || (part.type === 'vgaMonitor' && part.pin === 'clk'));
  const unmapped = (isOutput: boolean): string =>
    listOf(
      bits
        .filter((bit) => (bit.port.direction === 'output') === isOutput && !links.has(bit) && needsPin(bit))
        .map(({ label }) => label),
    );
  const causes = [
    ...top.causes,
    ...(unmapped(false)
      ? [`no pin of the board sets ${unmapped(false)}, so the value at power-on stays.`]
      : []),
    ...(unmapped(true) ? [`no pin of the board shows ${unmapped(true)}.`] : []),
    ...(mapping.origin === 'guess'
      ? ["the pins were guessed from the ports' names, and nobody has checked them."]
      : []),
  ];
  const place = { sheet: modules.design.top.sheet.name };
  return {
    module,
    constraints: top.constraints(module.name),
    format: board.format,
    warnings: causes.map((cause) => problemAt(place, 'board', 'warning', cause)),
  };
}
