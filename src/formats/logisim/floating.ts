import { OUTWARD, placeSide, type Point, type Side, SIDES, stepFrom } from '../../base/geometry.ts';
import { groupBy, own } from '../../base/lists.ts';
import { isPort } from '../../document/circuit.ts';
import type { Draft, DraftPin, Member, SheetDraft } from './draft.ts';
import { Drives } from './drives.ts';
import { FACINGS, inOrder, pointing } from './facing.ts';
import { within } from './file.ts';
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

function facingTo(side: Side): (typeof FACINGS)[number] {
  return FACINGS[(SIDES.indexOf(side) + 2) % 4];
}

function facingFrom(side: Side): (typeof FACINGS)[number] {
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
  const settings = { width: sheet.widthOf(member), value: 0 };
  const piece = { type: 'constant', settings, pins: {}, orientation: pointing('right', facingFrom(side)) };
  const rail = {
    type: 'power',
    settings: { width: settings.width },
    pins: {},
    orientation: pointing('bottom', facingFrom(side)),
  };
  sheet.add(
    member.draft.component,
    level ? rail : piece,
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
  const orientation = inOrder(isInward ? facingFrom(side) : facingTo(side));
  const piece = { type: 'extender', settings: oneWaySettings(sheet.widthOf(member)), pins: {}, orientation };
  const pins = new Map([
    ['in', isInward ? outer : inner],
    ['out', isInward ? inner : outer],
  ]);
  sheet.add(member.draft.component, piece, pins, stepFrom(at, side, 1.5 * REACH));
}

function settleControls(sheet: SheetDraft, drives: Drives): void {
  const controls = sheet.drafts.flatMap((draft) =>
    Array.from(sheet.infoOf(draft).pins.keys(), (pin) => ({
      draft,
      pin,
      level: restOf(sheet, { draft, pin }),
    })),
  );
  const loose = controls.filter((control) => control.level !== undefined && !drives.hasValue(sheet, control));
  for (const [net, onNet] of groupBy(loose, (control) => sheet.netOf(control))) {
    const members = net === undefined ? [] : drives.membersWith(sheet, onNet[0]);
    const others =
      members.filter(({ draft }) => draft.part.type !== 'input' && draft.part.type !== 'tristate').length -
      onNet.length;
    const isUnwired =
      members.every(({ draft }) => draft === onNet[0].draft) && members.length <= onNet.length;
    if (!isUnwired && others <= 0 && onNet.every(({ level }) => level === onNet[0].level)) {
      pull(sheet, onNet[0], onNet[0].level as Level);
      drives.notePull(sheet, onNet[0]);
      continue;
    }
    for (const control of onNet) {
      const { draft, pin } = control;
      const level = control.level as Level;
      if (!isUnwired) {
        putOneWayWire(sheet, control, 'in');
        pull(sheet, control, level);
      } else if (
        sheet.infoOf(draft).pins.get(pin)?.open === (draft.part.invert?.includes(pin) ? 1 - level : level)
      )
        detach(sheet, control);
      else tie(sheet, control, level);
    }
  }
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
  return { draft, pin: draft.part.type === 'input' ? 'out' : 'in' };
}

export function bridgeFloating(sheets: readonly SheetDraft[]): void {
  const drives = new Drives(sheets);
  for (const sheet of sheets) {
    for (const draft of sheet.drafts) {
      if (
        draft.component.name !== 'Buffer' ||
        draft.part.type !== 'buffer' ||
        drives.hasValue(sheet, { draft, pin: 'in' })
      )
        continue;
      const { width, ...rest } = draft.part;
      draft.part = { ...rest, type: 'extender', ...oneWaySettings(Number(width)) };
    }
  }
  // What a port does outside must be asked before any pin there is moved.
  const ports = sheets.map((sheet) => sheet.drafts.filter(({ part }) => isPort(part)).map(portMember));
  for (const sheet of sheets) within(sheet.drawing.file, () => settleControls(sheet, drives));
  const leaking = sheets.map((sheet, index) => ports[index].filter((member) => leaks(sheet, member, drives)));
  sheets.forEach((sheet, index) => {
    for (const member of leaking[index]) putOneWayWire(sheet, member, member.pin as 'in' | 'out');
  });
}
