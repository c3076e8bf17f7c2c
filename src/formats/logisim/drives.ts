import { DisjointSets } from '../../base/disjoint-sets.ts';
import { addTo, times } from '../../base/lists.ts';
import { portPin, isPort, placedSheet } from '../../document/circuit.ts';
import { tapsOf } from '../../parts/wiring/splitter.ts';
import type { Draft, Member, SheetDraft } from './draft.ts';

/** A subcircuit, on the sheet that holds it. */
export interface Instance {
  readonly sheet: SheetDraft;
  readonly draft: Draft;
}

/** `to` is sure to have a value once all of `from` are. */
interface Link {
  readonly from: readonly number[];
  readonly to: number;
}

/** Whether an output can let go of its net. */
function canFloat({ draft: { part, piece, pins }, pin }: Member, isWired: (pin: string) => boolean): boolean {
  if (piece.made) return piece.made.floating.includes(pin);
  if (part.type === 'ram' || part.type === 'rom')
    return ['outputEnable', 'select'].some((gate) => pins.has(gate) && isWired(gate));
  const isChip = /^\d/.test(part.type);
  return part.type === 'tristate' || part.floating === true || part.disabled === 'floating' || isChip;
}

/**
 * Which wires are sure to be driven, followed bit by bit through splitters and, in Logisim's one direction, through
 * ports. A sheet's input is sure only if it is so wherever the sheet is placed.
 */
export class Drives {
  readonly instances = new Map<string, Instance[]>();
  private count = 0;
  private readonly wires = new Map<SheetDraft, Map<number, { first: number; members: Member[] }>>();
  private readonly joined = new DisjointSets();
  private readonly links: Link[] = [];
  private readonly sources = {
    firm: [] as number[],
    pulls: [] as number[],
    any: [] as number[],
    readers: [] as number[],
  };
  private readonly firm: ReadonlySet<number>;
  private readonly valued: ReadonlySet<number>;
  private readonly pulled: Set<number>;
  private readonly driven: ReadonlySet<number>;
  private readonly read: ReadonlySet<number>;

  constructor(sheets: readonly SheetDraft[]) {
    for (const sheet of sheets) this.numberWires(sheet);
    for (const sheet of sheets) for (const draft of sheet.drafts) this.note(sheet, draft);
    const { firm, pulls, any, readers } = this.sources;
    this.firm = this.spread(firm);
    this.valued = this.spread(firm.concat(pulls));
    [this.pulled, this.driven, this.read] = [pulls, any, readers].map((bits) => new Set(bits));
  }

  /** Whether a pin's net always has a driver. */
  isFirm(sheet: SheetDraft, member: Member): boolean {
    return this.bitsOf(sheet, member).every((bit) => this.firm.has(bit));
  }

  /** Whether it always has a driver or a pull. */
  hasValue(sheet: SheetDraft, member: Member): boolean {
    return this.bitsOf(sheet, member).every((bit) => this.valued.has(bit));
  }

  /** Whether a part of its own sheet, other than a port, pulls it, drives it or reads it. */
  isLocally(role: 'pulled' | 'driven' | 'read', sheet: SheetDraft, member: Member): boolean {
    return this.bitsOf(sheet, member).some((bit) => this[role].has(bit));
  }

  /** The pins on a pin's net, with itself. */
  membersWith(sheet: SheetDraft, member: Member): readonly Member[] {
    return this.wires.get(sheet)?.get(sheet.netOf(member) ?? -1)?.members ?? [member];
  }

  notePull(sheet: SheetDraft, member: Member): void {
    for (const bit of this.bitsOf(sheet, member)) this.pulled.add(bit);
  }

  private bitsOf(sheet: SheetDraft, member: Member): number[] {
    const wire = this.wires.get(sheet)?.get(sheet.netOf(member) ?? -1);
    return wire ? times(sheet.widthOf(member), (bit) => this.joined.find(wire.first + bit)) : [this.count++];
  }

  private numberWires(sheet: SheetDraft): void {
    const wires = Array.from(sheet.nets(), ([net, members]) => {
      const first = this.count;
      this.count += members.reduce((most, member) => Math.max(most, sheet.widthOf(member)), 1);
      return [net, { first, members }] as const;
    });
    this.wires.set(sheet, new Map(wires));
    for (const draft of sheet.drafts) {
      const placed = placedSheet(draft.part);
      if (placed !== undefined) addTo(this.instances, placed, { sheet, draft });
      if (draft.part.type !== 'splitter') continue;
      const bus = this.bitsOf(sheet, { draft, pin: 'bus' });
      tapsOf({ width: bus.length, taps: String(draft.part.taps) }).forEach(({ bits }, tap) =>
        this.bitsOf(sheet, { draft, pin: `tap${tap}` }).forEach((bit, index) =>
          this.joined.join(bit, bus[bits[index]]),
        ),
      );
    }
  }

  private note(sheet: SheetDraft, draft: Draft): void {
    const { part, piece } = draft;
    if (isPort(part)) return this.notePort(sheet, draft);
    const isWired = (pin: string): boolean =>
      this.membersWith(sheet, { draft, pin }).some((other) => other.draft !== draft);
    const { firm, pulls, any, readers } = this.sources;
    for (const [pin, { direction }] of part.type === 'splitter' ? [] : sheet.infoOf(draft).pins) {
      if (!draft.pins.has(pin)) continue;
      const bits = this.bitsOf(sheet, { draft, pin });
      if (direction !== 'out') readers.push(...bits);
      if (direction === 'in') continue;
      const isPull = part.type === 'pullup' || part.type === 'pulldown';
      (isPull ? pulls : any).push(...bits);
      const isOwnSheet = part.type === 'subcircuit' && !piece.made;
      if (part.type === 'buffer') this.follow(this.bitsOf(sheet, { draft, pin: 'in' }), bits);
      else if (!isPull && !isOwnSheet && !canFloat({ draft, pin }, isWired)) firm.push(...bits);
    }
  }

  private follow(from: readonly number[], to: readonly number[]): void {
    to.forEach((bit, index) => this.links.push({ from: [from[index]], to: bit }));
  }

  private notePort(sheet: SheetDraft, draft: Draft): void {
    const { id, type, floating } = draft.part;
    const inside = this.bitsOf(sheet, { draft, pin: portPin(draft.part) });
    const outsides = (this.instances.get(sheet.name) ?? []).map((placed) =>
      this.bitsOf(placed.sheet, { draft: placed.draft, pin: id }),
    );
    const at = (bits: readonly number[], index: number): number => bits[index] ?? bits[0];
    inside.forEach((bit, index) => {
      if (type === 'output')
        for (const outside of outsides) this.links.push({ from: [bit], to: at(outside, index) });
      else if (floating) return;
      else if (outsides.length === 0) this.sources.firm.push(bit);
      else this.links.push({ from: outsides.map((outside) => at(outside, index)), to: bit });
    });
  }

  private spread(seeds: readonly number[]): Set<number> {
    const waiting = new Map<number, { to: number; missing: number }[]>();
    for (const { from, to } of this.links) {
      const wait = { to, missing: from.length };
      for (const bit of from) addTo(waiting, bit, wait);
    }
    const reached = new Set(seeds);
    for (const bit of reached)
      for (const wait of waiting.get(bit) ?? []) if (--wait.missing === 0) reached.add(wait.to);
    return reached;
  }
}
