import { times } from '../base/lists.ts';
import type { Place, Problem } from '../base/problems.ts';
import { compareText } from '../base/words.ts';
import type { Sheet } from '../document/circuit.ts';
import { parseNetRef } from '../document/names.ts';
import { type Bus, type Netlist, type Origin, pathOf } from '../netlist/cells.ts';
import { OPEN, type PlannedPart, type SheetPlan } from './plan.ts';

/** An elaborated circuit: the netlist, and the way back from it to sheets, parts and names. */
export interface Design {
  readonly netlist: Netlist;
  readonly top: Instance;
  /** None is fatal. */
  readonly problems: readonly Problem[];
}

/** The prototype of records with users' names as keys. `Object.create(null)` itself makes slow objects. */
const NO_MEMBERS = Object.create(null) as object;

/** One use of a sheet. Its buses are the builder's wires until `bind`, and the netlist's nets after. */
export class Instance {
  readonly children = new Map<string, Instance>();
  private netOf?: Int32Array;
  /** Until `bind`: all pins on a wire of one bit share one array, which spares a large circuit much garbage. */
  private singles: (Bus | undefined)[];

  constructor(
    readonly plan: SheetPlan,
    /** The subcircuit part; undefined for the main sheet. */
    readonly origin: Origin | undefined,
    private readonly firstWire: number,
  ) {
    this.singles = new Array<Bus | undefined>(plan.wireCount);
  }

  get sheet(): Sheet {
    return this.plan.sheet;
  }

  get place(): Place & { readonly path: readonly string[] } {
    return { sheet: this.sheet.name, path: pathOf(this.origin) };
  }

  bind(netOf: Int32Array): void {
    for (const instance of this.withDescendants()) [instance.netOf, instance.singles] = [netOf, []];
  }

  /** Outer instances come before inner ones. */
  withDescendants(): Instance[] {
    const all: Instance[] = [this];
    for (const instance of all) for (const child of instance.children.values()) all.push(child);
    return all;
  }

  /** The instance that some subcircuit ids lead to. */
  at(path: readonly string[]): Instance | undefined {
    return path.reduce<Instance | undefined>((instance, id) => instance?.children.get(id), this);
  }

  part(id: string): PlannedPart | undefined {
    const { parts } = this.plan;
    for (let low = 0, high = parts.length; low < high;) {
      const middle = (low + high) >> 1;
      const order = compareText(parts[middle].part.id, id);
      if (order === 0) return parts[middle];
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** A net of the sheet, or a slice of one. */
  net(text: string): Bus | undefined {
    const { net, slice } = parseNetRef(text);
    const found = this.plan.nets.get(net);
    if (!found || !slice) return found && this.wires(found.offset, found.width);
    if (slice.high >= found.width || slice.high < slice.low) return undefined;
    return this.wires(found.offset + slice.low, slice.high - slice.low + 1);
  }

  /** What is on each pin of a part, connected or not, outside any inversion. */
  pins({ info, offsets }: PlannedPart): Record<string, Bus> {
    const buses = Object.create(NO_MEMBERS) as Record<string, Bus>;
    for (let index = 0; index < offsets.length; index++) {
      const { name, width, open } = info.pinList[index];
      const offset = offsets[index];
      buses[name] = offset === OPEN ? times(width, () => open ?? 0) : this.wires(offset, width);
    }
    return buses;
  }

  private wires(offset: number, width: number): Bus {
    const first = this.firstWire + offset;
    if (width === 1) return this.netOf ? [this.netOf[first]] : (this.singles[offset] ??= [first]);
    return times(width, (index) => this.netOf?.[first + index] ?? first + index);
  }
}
