import { HIGH, LOW, MAX_WIDTH } from '../base/bits.ts';

/** What a pin takes: all of a net, or its bits `high` down to `low`. */
export interface NetRef {
  readonly net: string;
  readonly slice?: { readonly high: number; readonly low: number };
}

/** A net with one of these names, which nothing drives, is a supply. */
export const SUPPLY_NETS = new Map<string, typeof LOW | typeof HIGH>([
  ['VCC', HIGH],
  ['VDD', HIGH],
  ['GND', LOW],
  ['VSS', LOW],
]);

const LONGEST_NAME = 256;
const SLICE = /^(.+)\[(\d+)(?::(\d+))?\]$/su;

export function parseNetRef(text: string): NetRef {
  const match = text.endsWith(']') ? SLICE.exec(text) : null;
  if (!match) return { net: text };
  return { net: match[1], slice: { high: Number(match[2]), low: Number(match[3] ?? match[2]) } };
}

export function formatNetRef({ net, slice }: NetRef): string {
  if (!slice) return net;
  return slice.high === slice.low ? `${net}[${slice.high}]` : `${net}[${slice.high}:${slice.low}]`;
}

/** Why text cannot be an id or a sheet's name, as words that follow it; undefined if it can. */
export function nameFault(name: string): string | undefined {
  if (name.trim() === '') return 'is empty';
  if (name.length > LONGEST_NAME) return `is longer than ${LONGEST_NAME} characters`;
  if (/\p{Cc}/u.test(name)) return 'holds a control character';
  return name === '__proto__' ? 'is reserved' : undefined;
}

/** Like `nameFault`, for what a pin takes. */
export function netRefFault(text: string): string | undefined {
  if (!text.endsWith(']')) return nameFault(text);
  const { net, slice } = parseNetRef(text);
  if (net.endsWith(']')) return 'is no slice that Pharos knows; write one as count[3] or count[7:4]';
  if (slice && slice.high < slice.low) return `counts up; write ${net}[${slice.low}:${slice.high}]`;
  if (slice && slice.high >= MAX_WIDTH) return `is past bit ${MAX_WIDTH - 1}, the last of the widest bus`;
  return nameFault(net);
}

/** `wanted` if it is free, else the first free one of `wanted_2`, `wanted_3`… */
export function freeName(wanted: string, taken: { has(name: string): boolean }): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`;
  return name;
}

/** Like `freeName`, and adds the name to those that are taken. */
export function claimName(wanted: string, taken: Set<string>): string {
  const name = freeName(wanted, taken);
  taken.add(name);
  return name;
}

/** `n1`, `n2`…, which the editor and the importers give to nets that have no name. */
export function isAutomaticName(net: string): boolean {
  return /^n\d+$/.test(net);
}
