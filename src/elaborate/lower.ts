import { own } from '../base/lists.ts';
import { CircuitError, LimitError, type Problem, problemAt } from '../base/problems.ts';
import { compareText } from '../base/words.ts';
import { isPort } from '../document/circuit.ts';
import { SUPPLY_NETS } from '../document/names.ts';
import type { CellBuilder } from '../netlist/builder.ts';
import type { Bus, Origin } from '../netlist/cells.ts';
import { Instance } from './design.ts';
import type { PlannedPart, SheetPlan } from './plan.ts';

/** Puts a NOT between each inverted pin and its net, and gives the wires that the part itself sees. */
function invertPins({ part, info }: PlannedPart, pins: Record<string, Bus>, cells: CellBuilder): void {
  for (const name of new Set(part.invert?.toSorted(compareText))) {
    const outside = pins[name];
    if (info.pins.get(name)?.direction === 'out') {
      pins[name] = cells.wire(outside.length);
      cells.drive(outside, cells.not(pins[name]));
    } else if (own(part.pins, name) !== undefined) {
      pins[name] = cells.wire(outside.length);
      cells.drive(pins[name], cells.not(outside));
    }
  }
}

/** Flattens a sheet and its subcircuits into cells. */
export class Lowering {
  readonly problems = new Map<PlannedPart, Problem>();

  constructor(private readonly cells: CellBuilder) {}

  /** `outside` holds the wires on the pins of the subcircuit `origin`. */
  lowerSheet(plan: SheetPlan, origin?: Origin, outside?: Readonly<Record<string, Bus>>): Instance {
    const { cells } = this;
    const instance = new Instance(plan, origin, cells.reserveWires(plan.wireCount));
    plan.parts.forEach((planned) => {
      const { part, inner } = planned;
      const pins = instance.pins(planned);
      cells.origin = { parent: origin, id: part.id };
      if (part.invert) invertPins(planned, pins, cells);
      if (inner) instance.children.set(part.id, this.lowerSheet(inner, cells.origin, pins));
      else if (outside && isPort(part)) cells.join(outside[part.id], pins.in ?? pins.out);
      else this.lowerPart(plan, planned, pins);
    });
    for (const [name, level] of SUPPLY_NETS) {
      const wire = instance.net(name);
      if (!wire) continue;
      cells.origin = { parent: origin, id: name };
      cells.supply(wire, level);
    }
    return instance;
  }

  private lowerPart({ sheet }: SheetPlan, planned: PlannedPart, pins: Readonly<Record<string, Bus>>): void {
    const { cells } = this;
    const { definition, settings } = planned.info;
    if (definition.device && pins.in) cells.show(pins.in);
    try {
      const outputs: Readonly<Record<string, Bus>> = definition.lower?.(pins, cells, settings) ?? {};
      for (const name in outputs) {
        const value = outputs[name];
        cells.drive(
          pins[name],
          typeof settings.delay === 'bigint' ? cells.delay(value, settings.delay) : value,
        );
      }
    } catch (error) {
      if (!(error instanceof CircuitError) || error instanceof LimitError) throw error;
      const { id } = planned.part;
      this.problems.set(
        planned,
        problemAt({ sheet: sheet.name, part: id }, 'unsupported', 'fatal', `${id} ${error.message}`),
      );
    }
  }
}
