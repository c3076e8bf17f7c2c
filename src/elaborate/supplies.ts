import { HIGH } from '../base/bits.ts';
import { groupBy, own } from '../base/lists.ts';
import { type Problem, problemAt } from '../base/problems.ts';
import { hasRole } from '../document/circuit.ts';
import { SUPPLY_NETS } from '../document/names.ts';
import type { Bus, Netlist } from '../netlist/cells.ts';
import { Sources } from '../netlist/channels/sources.ts';
import type { Role } from '../parts/definition.ts';
import type { Instance } from './design.ts';
import type { PlannedPart, SheetPlan } from './plan.ts';

/** The level that a wire always has, if it has one. */
type LevelOn = (bus: Bus | undefined) => number | undefined;

interface Output {
  readonly part: string;
  readonly pin: string;
  readonly net: string;
}

function outputsOf(parts: readonly PlannedPart[]): Output[] {
  return parts.flatMap(({ part, info }) =>
    Object.entries(part.pins ?? {}).flatMap(([pin, net]) =>
      info.pins.get(pin)?.direction === 'out' ? { part: part.id, pin, net } : [],
    ),
  );
}

/** The pins that may be at the other end of a resistor, alone or in a pack: `b3` or `common` for `a3`. */
function oppositePins(pin: string): string[] {
  const number = pin.slice(1);
  return pin.startsWith('a') ? [`b${number}`, 'common'] : [`a${number}`];
}

/** For each net that a pull, or a resistor from a supply, holds: the id of that part. */
function pullsOf({ parts }: SheetPlan): Map<string, string> {
  const rails = parts.flatMap(({ part }) => (hasRole(part, 'supply') ? Object.values(part.pins ?? {}) : []));
  const supplies = new Set<string | undefined>([...SUPPLY_NETS.keys(), ...rails]);
  const pulls = new Map<string, string>();
  for (const { part } of parts) {
    const out = own(part.pins, 'out');
    if (hasRole(part, 'pull') && !part.faint && out !== undefined) pulls.set(out, part.id);
    if (!hasRole(part, 'resistor')) continue;
    for (const [pin, net] of Object.entries(part.pins ?? {})) {
      if (oppositePins(pin).some((other) => supplies.has(own(part.pins, other)))) pulls.set(net, part.id);
    }
  }
  return pulls;
}

/** A button or switch is an output, so a pull beside it does nothing. Whoever drew one meant a contact. */
function overriddenPulls({ plan, place }: Instance): Problem[] {
  const outputs = outputsOf(plan.parts.filter(({ part }) => hasRole(part, 'control')));
  const pulls = outputs.length > 0 ? pullsOf(plan) : undefined;
  return outputs.flatMap(({ part, net }) => {
    const pull = pulls?.get(net);
    const cause = `${part} always drives net "${net}", with 0 when it is off, so ${pull} has no effect. For a real button or switch to a supply, use a contact.`;
    return pull === undefined ? [] : problemAt({ ...place, part, net }, 'overridden-pull', 'warning', cause);
  });
}

function withRole({ plan }: Instance, role: Role): PlannedPart[] {
  return plan.parts.filter(({ info }) => info.definition.role === role);
}

/** An output that is tied to a label such as GND would be a short, but here it takes the supply's place. */
function drivenSupplies({ plan, place }: Instance): Problem[] {
  if (![...SUPPLY_NETS.keys()].some((net) => plan.nets.has(net))) return [];
  // These parts may well be meant as the supply.
  const feeders = plan.parts.filter(({ part }) =>
    hasRole(part, 'supply', 'constant', 'pull', 'port', 'subcircuit', 'control'),
  );
  const fed = new Set(outputsOf(feeders).map(({ net }) => net));
  return outputsOf(plan.parts)
    .filter(({ net }) => SUPPLY_NETS.has(net) && !fed.has(net))
    .map(({ part, pin, net }) => {
      const cause = `${part}.${pin} drives net "${net}", so that is no supply on this sheet. Tying an output to a real supply is a short.`;
      return problemAt({ ...place, part, pin, net }, 'driven-supply', 'warning', cause);
    });
}

/** A label gives way to whatever drives its net, so the run finds no clash where `VCC` is wired to a ground symbol. */
function shortedLabels(instance: Instance, levelOn: LevelOn): Problem[] {
  const rails = outputsOf(withRole(instance, 'supply'));
  return [...SUPPLY_NETS].flatMap(([net, meant]) => {
    const rail = rails.find((output) => output.net === net);
    if (!rail || levelOn(instance.net(net)) !== HIGH - meant) return [];
    const cause = `the label "${net}" is wired to ${meant === HIGH ? 'ground' : 'power'} at ${rail.part}, which shorts the supply. Every "${net}" of this sheet is ${HIGH - meant}.`;
    return problemAt({ ...instance.place, part: rail.part, net }, 'contention', 'error', cause);
  });
}

/** A display whose common pin is tied to the wrong supply stays dark. */
function wrongCommons(instance: Instance, levelOn: LevelOn): Problem[] {
  return withRole(instance, 'display').flatMap((planned) => {
    const { part, info } = planned;
    if (!info.pins.has('common') || part.invert?.includes('common')) return [];
    const isAnode = info.settings.common === 'anode';
    if (levelOn(instance.pins(planned).common) !== Number(!isAnode)) return [];
    const [kind, wrong, right] = isAnode ? ['anode', 'ground', 'VCC'] : ['cathode', 'power', 'GND'];
    const cause = `${part.id} has a common ${kind} that is tied to ${wrong}, so it cannot light. Wire that pin to ${right}.`;
    return problemAt({ ...instance.place, part: part.id, pin: 'common' }, 'wrong-common', 'warning', cause);
  });
}

/** Once for each sheet, however often it is placed. */
export function supplyProblems(netlist: Netlist, top: Instance): Problem[] {
  let sources: Sources | undefined;
  const levelOn: LevelOn = (bus) => bus && (sources ??= new Sources(netlist, [])).constantOn(bus[0]);
  return Array.from(groupBy(top.withDescendants(), ({ plan }) => plan).values()).flatMap(([first]) => [
    ...overriddenPulls(first),
    ...drivenSupplies(first),
    ...shortedLabels(first, levelOn),
    ...wrongCommons(first, levelOn),
  ]);
}
