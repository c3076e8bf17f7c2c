import type { Bits } from '../base/bits.ts';
import type { ExactTime, Time } from '../base/time.ts';

/**
 * One bit, with at most one driver; without one it reads Z. Nets 0 to 3 are the constants `LOW`, `HIGH`,
 * `UNKNOWN` and `FLOATING` of `base/bits.ts`.
 */
export type Net = number;
export const CONSTANT_NETS = 4;

/** Lowest bit first. No cell is wider than 64 bits. */
export type Bus = readonly Net[];

/** The part that a cell came from; its parent is the subcircuit that holds it. */
export interface Origin {
  readonly parent: Origin | undefined;
  readonly id: string;
}

interface CellOf<Kind extends string, Inputs extends readonly Bus[]> {
  readonly kind: Kind;
  readonly inputs: Inputs;
  readonly out: Bus;
  readonly origin: Origin;
}

/** Named uniquely within its part, so that devices, state carried over an edit, and HDL can find it. */
interface Named {
  readonly name: string;
}

export type Edge = 'rising' | 'falling';

export interface ConstantCell extends CellOf<'constant', []> {
  readonly bits: Bits;
}

/** Driven from outside the circuit, by the user or a device. */
export interface InputCell extends CellOf<'input', []>, Named {
  readonly init: Bits;
}

/** Starts low. In period n it rises at ⌊n × period + low⌋ and falls at ⌊(n + 1) × period⌋. */
export interface ClockCell extends CellOf<'clock', []> {
  readonly period: ExactTime;
  readonly low: ExactTime;
}

/** Bit by bit over one or more inputs; with one input it is a buffer or, inverted, a NOT. */
export interface GateCell extends CellOf<'and' | 'or' | 'xor', readonly Bus[]> {
  readonly invert: boolean;
  /** Makes a buffer read X and Z as 0. */
  readonly lenient?: true;
  /** One of the gates that work out a group of channels. On a loop of gates, these take no step of their own. */
  readonly instant?: true;
}

/** `a + b + carry` or `a - b - carry`, wrapping at the operands' width. */
export type SumCell = CellOf<'add' | 'subtract', readonly [a: Bus, b: Bus, carry: Bus]>;

/** Unsigned, wrapping at the operands' width. Dividing by 0 gives all ones, with `a` as remainder. */
export type ProductCell = CellOf<'multiply' | 'divide' | 'remainder', readonly [a: Bus, b: Bus]>;

/** Unsigned; `out` is one bit. */
export type CompareCell = CellOf<'equal' | 'less', readonly [a: Bus, b: Bus]>;

/** The one-bit `fill` comes in at the emptied end; `distance` may exceed the width. */
export type ShiftCell = CellOf<'shiftLeft' | 'shiftRight', readonly [data: Bus, distance: Bus, fill: Bus]>;

/** A `select` past the last choice gives 0. */
export type MuxCell = CellOf<'mux', readonly [select: Bus, ...choices: Bus[]]>;

/** All Z while the one-bit `enable` is 0. */
export type TristateCell = CellOf<'tristate', readonly [data: Bus, enable: Bus]>;

/**
 * Where several drivers meet. The first `strong` inputs decide each bit that one of them drives, and are in
 * contention if they disagree; the others are pulls, which decide the rest. Z passes through.
 */
export interface ResolveCell extends CellOf<'resolve', readonly Bus[]> {
  readonly strong: number;
  /** The part behind each input. */
  readonly drivers: readonly Origin[];
}

/** An inertial delay for each bit, which passes Z. Only timed circuits have these. */
export interface DelayCell extends CellOf<'delay', readonly [data: Bus]> {
  readonly delay: Time;
}

/**
 * `clock` and `enable` are one bit. `set` and `reset` are asynchronous and as wide as `d`; where both are 1
 * for a bit, `reset` wins and the engine reports it.
 */
export interface RegisterCell
  extends CellOf<'register', readonly [d: Bus, clock: Bus, enable: Bus, set: Bus, reset: Bus]>, Named {
  readonly edge: Edge;
  readonly init: bigint;
}

/** Follows `d` while the one-bit `enable` is 1; `set` and `reset` are as for a register. */
export interface LatchCell
  extends CellOf<'latch', readonly [d: Bus, enable: Bus, set: Bus, reset: Bus]>, Named {
  readonly init: bigint;
}

/** The word at `address` of `Netlist.memories[memory]`, at once. Follow it with a register for a clocked read. */
export interface ReadCell extends CellOf<'read', readonly [address: Bus]> {
  readonly memory: number;
}

/**
 * Storage with an empty `out`. A `level` trigger ignores `clock` and writes in every round in which `enable`
 * is 1. Of two writes to one word in one round, the later cell wins.
 */
export interface WriteCell extends CellOf<
  'write',
  readonly [address: Bus, data: Bus, clock: Bus, enable: Bus]
> {
  readonly memory: number;
  readonly trigger: Edge | 'level';
}

/** Hands `data` (up to 32 bits, X and Z as 0) to a device at each enabled rising edge. `out` is empty. */
export interface SampleCell extends CellOf<'sample', readonly [data: Bus, clock: Bus, enable: Bus]>, Named {}

/**
 * All but `resolve` and `delay` read Z as X, and give X only in the bits that it might change (a product, or a
 * shift or read by an unknown amount, may give X throughout).
 */
export type Cell =
  | ConstantCell
  | InputCell
  | ClockCell
  | GateCell
  | SumCell
  | ProductCell
  | CompareCell
  | ShiftCell
  | MuxCell
  | TristateCell
  | ResolveCell
  | DelayCell
  | RegisterCell
  | LatchCell
  | ReadCell
  | WriteCell
  | SampleCell;

/** `2 ** addressWidth` words; those past the end of `init` start at 0. */
export interface Memory extends Named {
  readonly origin: Origin;
  readonly addressWidth: number;
  readonly width: number;
  readonly init: BigUint64Array;
}

/** A `faint` pull is that of an open TTL input, which gives way to everything else. */
export type Strength = 'strong' | 'pull' | 'faint';

/** A net that belongs to a part, such as the one on a pin. */
export interface PartNet {
  readonly net: Net;
  readonly origin: Origin;
}

/** `net` drives `node`. */
export interface NodeDriver extends PartNet {
  readonly node: Net;
  readonly strength: Strength;
}

/** Joins two nets while its control is 1. */
export interface Channel {
  readonly a: Net;
  readonly b: Net;
  readonly control: Net;
  /** What passes is only as strong as a pull. */
  readonly weak?: boolean;
  /** It passes a 1 only from `a` to `b`, and a 0 only from `b` to `a`. */
  readonly diode?: boolean;
  /** The resistance of a weak channel, if it has a known one. */
  readonly ohms?: number;
  readonly origin: Origin;
}

export interface Capacitor {
  readonly a: Net;
  readonly b: Net;
  readonly farads: number;
  readonly origin: Origin;
}

/** `out` goes to 1 when `net` rises above `rising`, and to 0 when it falls below `falling`; the supply is 1. */
export interface Threshold extends PartNet {
  readonly out: Net;
  readonly falling: number;
  readonly rising: number;
}

/** The part of a group that takes time. Its input cells are set by `simulation/capacitors`. */
export interface RcNetwork {
  readonly capacitors: readonly Capacitor[];
  /** For each node, an input cell: `10` while its voltage reads as 1, `01` as 0, and `00` while it floats. */
  readonly levelCells: readonly number[];
  /** Each has an input cell. */
  readonly thresholds: readonly (Omit<Threshold, 'out'> & { readonly cell: number })[];
  /** The pins that draw a current of unknown size. */
  readonly loads: readonly PartNet[];
}

/**
 * Nets that channels or capacitors may join. An end that is not among the `nodes` is a source, such as a supply,
 * and nothing passes through it. Ordinary cells drive the nodes, so engines need not know of groups.
 */
export interface ChannelGroup {
  readonly nodes: readonly Net[];
  readonly channels: readonly Channel[];
  readonly drivers: readonly NodeDriver[];
  /** For a group without nodes: the net that is in contention while its channel shorts two sources. */
  readonly short?: Net;
  readonly rc?: RcNetwork;
}

export interface Netlist {
  readonly netCount: number;
  /** In an order that depends only on the parts' ids, so that it may break ties. */
  readonly cells: readonly Cell[];
  readonly memories: readonly Memory[];
  readonly timed: boolean;
  /** The nets that the main sheet's outputs, and all lights and probes, show. */
  readonly shown: readonly Net[];
  readonly groups: readonly ChannelGroup[];
  /** The pins that need a voltage between the levels, and are wired to something that would set one. */
  readonly analoguePins: readonly PartNet[];
}

/** The ids from the main sheet down to the part. */
export function pathOf(origin: Origin | undefined): string[] {
  const path: string[] = [];
  for (let step = origin; step; step = step.parent) path.unshift(step.id);
  return path;
}

/** `Board/Dice/U1`. */
export function partPath(origin: Origin | undefined): string {
  return pathOf(origin).join('/');
}

/** For each net, the index of the cell that drives it, or -1. */
export function driversOf({ cells, netCount }: Netlist): Int32Array {
  const drivers = new Int32Array(netCount).fill(-1);
  cells.forEach(({ out }, index) => {
    for (let bit = 0; bit < out.length; bit++) drivers[out[bit]] = index;
  });
  return drivers;
}
