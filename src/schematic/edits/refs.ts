import { remembered, times } from '../../base/lists.ts';
import { CircuitError } from '../../base/problems.ts';
import type { Part, Sheet } from '../../document/circuit.ts';
import { formatNetRef, isAutomaticName, nameFault, netRefFault, parseNetRef } from '../../document/names.ts';
import { normalRef } from '../scene/part.ts';
import type { ScenePin } from '../scene/scene.ts';

/** The new net or slice of some pins. Undefined leaves a pin unconnected. */
export type NewRefs = Map<ScenePin, string | undefined>;

export function withPins(part: Part, entries: readonly (readonly [string, string | undefined])[]): Part {
  const { pins: _old, ...rest } = part;
  const connected = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  return connected.length > 0 ? { ...rest, pins: Object.fromEntries(connected) } : rest;
}

export function withRefs(sheet: Sheet, refs: NewRefs): Sheet {
  const byPart = new Map<string, Map<string, string | undefined>>();
  for (const [pin, ref] of refs) {
    if (ref === pin.ref) continue;
    remembered(byPart, pin.part, () => new Map()).set(pin.name, ref && checkedRef(ref));
  }
  if (byPart.size === 0) return sheet;
  const parts = sheet.parts.map((part) => {
    const changes = byPart.get(part.id);
    return changes ? withPins(part, [...new Map([...Object.entries(part.pins ?? {}), ...changes])]) : part;
  });
  return { ...sheet, parts };
}

export function checkedName(kind: string, name: string): string {
  const fault = nameFault(name);
  if (fault) throw new CircuitError(`The ${kind} ${JSON.stringify(name)} ${fault}.`);
  return name;
}

export function checkedRef(ref: string): string {
  const fault = netRefFault(ref);
  if (fault) throw new CircuitError(`The net name ${JSON.stringify(ref)} ${fault}.`);
  return ref;
}

const PROTEUS_RANGE = /^(.+)\[(\d+)\.\.(\d+)\]$/su;

/** The net or slice that typed text names. Proteus's `D[0..7]` is `D[7:0]`. */
export function typedRef(text: string): string {
  const range = PROTEUS_RANGE.exec(text.trim());
  if (!range) return normalRef(checkedRef(text.trim()));
  const ends = [Number(range[2]), Number(range[3])];
  return checkedRef(
    formatNetRef({ net: range[1], slice: { high: Math.max(...ends), low: Math.min(...ends) } }),
  );
}

/** One bit for each pin, in the order typed, if the text is a range. It throws for a range of another length. */
export function typedBits(text: string, count: number): string[] | undefined {
  const { net, slice } = parseNetRef(typedRef(text));
  if (count < 2 || !slice || slice.high === slice.low) return undefined;
  const width = slice.high - slice.low + 1;
  if (width !== count)
    throw new CircuitError(`${text.trim()} has ${width} bits, but there are ${count} pins to label.`);
  const countsUp = Number(PROTEUS_RANGE.exec(text.trim())?.[2]) === slice.low;
  return times(count, (index) => `${net}[${countsUp ? slice.low + index : slice.high - index}]`);
}

/** What `ref` becomes when the whole of its net becomes `whole`, which may itself be a slice. */
export function within(ref: string, whole: string): string {
  const { slice } = parseNetRef(ref);
  if (!slice) return whole;
  const { net, slice: outer } = parseNetRef(whole);
  const offset = outer?.low ?? 0;
  return formatNetRef({ net, slice: { high: slice.high + offset, low: slice.low + offset } });
}

/** Whether the editor made up the name. Such a name may be dropped without asking. */
export function isAutomatic(name: string, pins: readonly ScenePin[]): boolean {
  return isAutomaticName(name) || pins.some((pin) => pin.part === name);
}

/** Gives out unused names, each only once. */
export class Namer {
  private readonly taken: Set<string>;
  private readonly next = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  has(name: string): boolean {
    return this.taken.has(name);
  }

  /** `U1`, `U2`… */
  numbered(prefix: string, first = 1): string {
    let number = Math.max(first, this.next.get(prefix) ?? 0);
    while (this.taken.has(prefix + number)) number++;
    if (first === 1) this.next.set(prefix, number);
    return this.take(prefix + number);
  }

  /** The name itself if it is free, else one like it. */
  like(name: string): string {
    if (!this.taken.has(name)) return this.take(name);
    const [, stem = `${name}_`, digits = '1'] = /^(.*?)(\d{1,9})$/su.exec(name) ?? [];
    return this.numbered(stem.slice(0, 240), Number(digits) + 1);
  }

  private take(name: string): string {
    this.taken.add(name);
    return name;
  }
}

/** Keeps only the pins that `nameOf` gives a name, under that name. */
export function withPinsRenamed(part: Part, nameOf: (pin: string) => string | undefined): Part {
  const entries = Object.entries(part.pins ?? {});
  const { invert = [], ...rest } = part;
  if ([...entries.map(([pin]) => pin), ...invert].every((pin) => nameOf(pin) === pin)) return part;
  const inverted = invert.flatMap((pin) => nameOf(pin) ?? []);
  return withPins(
    { ...(rest as Part), ...(inverted.length > 0 && { invert: inverted }) },
    entries.map(([pin, ref]) => [nameOf(pin) ?? pin, nameOf(pin) === undefined ? undefined : ref]),
  );
}
