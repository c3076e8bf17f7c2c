import { allOnes } from '../../base/bits.ts';
import { OUTWARD, placeSide, type Point, type Side, SIDES, stepFrom } from '../../base/geometry.ts';
import { groupBy, own } from '../../base/lists.ts';
import { portPin, isPort } from '../../document/circuit.ts';
import { storedWord } from '../../parts/settings.ts';
import type { Draft, DraftPin, Member, SheetDraft } from './draft.ts';
import { Drives } from './drives.ts';
import { type Facing, FACINGS, inOrder, opposite, pointing } from './facing.ts';
import type { Level } from './translation.ts';

// In Logisim a floating control input takes a default, and a port passes values one way only. Ours read X, and pass
// both ways. Pulls and one-way wires make up the difference, only where it could show.

/** How far from a pin the first added part stands. */
const REACH = 20;

/** The level of the net that Logisim takes a floating input for. */
function restOf(sheet: SheetDraft, { draft, pin }: Member): Level | undefined {
  const info = sheet.infoOf(draft).pins.get(pin);
  const level = own(draft.piece.rests, pin) ?? info?.open ?? (info?.clock ? 0 : undefined);
  if (level === undefined) return undefined;
  return draft.part.invert?.includes(pin) ? ((1 - level) as Level) : (level as Level);
}

function placeOf(sheet: SheetDraft, { draft, pin }: Member): { at: Point; side: Side } {
  const side = placeSide(sheet.infoOf(draft).symbol.pins.get(pin)?.side ?? 'left', draft.part);
  return { at: draft.pins.get(pin)?.at ?? draft.centre ?? draft.component.at, side };
}

/** The way that a signal goes into a pin on that side. */
function facingInto(side: Side): Facing {
  return FACINGS[SIDES.indexOf(side)];
}

/** Gives a pin a net of its own. */
function detach(sheet: SheetDraft, { draft, pin }: Member): DraftPin {
  const island = sheet.connections.freshIsland();
  draft.pins.set(pin, { island, at: draft.pins.get(pin)?.at });
  return { island };
}

function tie(sheet: SheetDraft, member: Member, level: Level): void {
  const { at, side } = placeOf(sheet, member);
  const width = sheet.widthOf(member);
  const settings = { width, value: storedWord(level ? allOnes(width) : 0n) };
  const piece = { type: 'constant', settings, pins: {}, orientation: pointing('right', facingInto(side)) };
  sheet.add(
    member.draft.component,
    piece,
    new Map([['out', detach(sheet, member)]]),
    stepFrom(at, side, REACH),
  );
}

function pull(sheet: SheetDraft, member: Member, level: Level): void {
  const { at, side } = placeOf(sheet, member);
  const [x, y] = stepFrom(at, side, REACH / 2);
  const centre: Point = OUTWARD[side][0] ? [x, y + (level ? -REACH : REACH)] : [x - REACH, y];
  const piece = { type: level ? 'pullup' : 'pulldown', settings: { width: sheet.widthOf(member) }, pins: {} };
  const { island } = member.draft.pins.get(member.pin) as DraftPin;
  sheet.add(member.draft.component, piece, new Map([['out', { island }]]), centre);
}

/** An extender that adds no bits passes every level, Z too, in one direction. */
function oneWaySettings(width: number): { inWidth: number; outWidth: number } {
  return { inWidth: width, outWidth: width };
}

function putOneWayWire(sheet: SheetDraft, member: Member, direction: 'in' | 'out'): void {
  const { at, side } = placeOf(sheet, member);
  const outer = { island: (member.draft.pins.get(member.pin) as DraftPin).island };
  const inner = detach(sheet, member);
  const isInward = direction === 'in';
  const orientation = inOrder(isInward ? facingInto(side) : opposite(facingInto(side)));
  const piece = { type: 'extender', settings: oneWaySettings(sheet.widthOf(member)), pins: {}, orientation };
  const pins = new Map([
    ['in', isInward ? outer : inner],
    ['out', isInward ? inner : outer],
  ]);
  sheet.add(member.draft.component, piece, pins, stepFrom(at, side, 1.5 * REACH));
}

interface Control extends Member {
  readonly level: Level;
}

/** Whether the part reads the same level by itself while the pin is open. */
function restsUnaided(sheet: SheetDraft, { draft, pin, level }: Control): boolean {
  return sheet.infoOf(draft).pins.get(pin)?.open === (draft.part.invert?.includes(pin) ? 1 - level : level);
}

/** A lamp stays dark by itself, and storage that ignores a Z needs help only where a RAM of Logisim's takes it for 1. */
function needsPull(sheet: SheetDraft, control: Control): boolean {
  const { draft, level } = control;
  if (!sheet.infoOf(draft).definition.lower && draft.part.type !== 'subcircuit') return false;
  return (
    !draft.part.ignoreUnknown || (draft.part.type === 'ram' && level === 1 && !restsUnaided(sheet, control))
  );
}

function settleNet(sheet: SheetDraft, controls: readonly Control[], drives: Drives): void {
  const [first] = controls;
  const members = drives.membersWith(sheet, first);
  if (members.length <= controls.length && members.every(({ draft }) => draft === first.draft)) {
    for (const control of controls) {
      if (restsUnaided(sheet, control)) detach(sheet, control);
      else tie(sheet, control, control.level);
    }
    return;
  }
  const needy = controls.filter((control) => needsPull(sheet, control));
  if (needy.length === 0) return;
  const readers = members.filter(({ draft, pin }) => sheet.infoOf(draft).pins.get(pin)?.direction !== 'out');
  if (readers.length === needy.length && needy.every(({ level }) => level === needy[0].level)) {
    pull(sheet, needy[0], needy[0].level);
    drives.notePull(sheet, first);
    return;
  }
  for (const control of needy) {
    putOneWayWire(sheet, control, 'in');
    pull(sheet, control, control.level);
  }
}

function settleControls(sheet: SheetDraft, drives: Drives): void {
  const loose = sheet.drafts.flatMap((draft) =>
    [...sheet.infoOf(draft).pins.keys()].flatMap((pin): Control[] => {
      const level = restOf(sheet, { draft, pin });
      return level === undefined || drives.hasValue(sheet, { draft, pin }) ? [] : [{ draft, pin, level }];
    }),
  );
  for (const controls of groupBy(loose, (control) => sheet.netOf(control) ?? control).values())
    settleNet(sheet, controls, drives);
}

/** Logisim's buffers hand a Z on. */
function passFloating(sheet: SheetDraft, draft: Draft, drives: Drives): void {
  const { width, ...rest } = draft.part;
  if (
    (rest.type !== 'buffer' && rest.type !== 'tristate') ||
    rest.invert ||
    drives.hasValue(sheet, { draft, pin: 'in' })
  )
    return;
  draft.part =
    rest.type === 'buffer'
      ? { ...rest, type: 'extender', ...oneWaySettings(Number(width)) }
      : { ...draft.part, passFloating: true };
}

/** Whether what happens on one side of a port could reach the other, against the port's direction. */
function leaks(sheet: SheetDraft, member: Member, drives: Drives): boolean {
  const { id, type } = member.draft.part;
  const outsides = (drives.instances.get(sheet.name) ?? [])
    .map((placed) => ({ sheet: placed.sheet, member: { draft: placed.draft, pin: id } }))
    .filter((outside) => drives.membersWith(outside.sheet, outside.member).length > 1);
  const isPulled = drives.isLocally('pulled', sheet, member);
  if (type === 'output')
    return (
      outsides.length > 0 &&
      !drives.isFirm(sheet, member) &&
      (isPulled || drives.isLocally('read', sheet, member))
    );
  if (drives.isLocally('driven', sheet, member)) return outsides.length > 0;
  return isPulled && outsides.some((outside) => !drives.isFirm(outside.sheet, outside.member));
}

function portMember(draft: Draft): Member {
  return { draft, pin: portPin(draft.part) };
}

export function bridgeFloating(sheets: readonly SheetDraft[]): void {
  const drives = new Drives(sheets);
  for (const sheet of sheets) for (const draft of sheet.drafts) passFloating(sheet, draft, drives);
  for (const sheet of sheets) settleControls(sheet, drives);
  // All are asked before any pin is moved.
  const leaking = sheets.flatMap((sheet) =>
    sheet.drafts
      .filter(({ part }) => isPort(part))
      .map(portMember)
      .filter((port) => leaks(sheet, port, drives))
      .map((port) => ({ sheet, port })),
  );
  for (const { sheet, port } of leaking) putOneWayWire(sheet, port, port.pin === 'in' ? 'in' : 'out');
}
