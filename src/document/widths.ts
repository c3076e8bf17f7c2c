import { own } from '../base/lists.ts';
import { type Problem, problemAt } from '../base/problems.ts';
import { counted } from '../base/words.ts';
import type { Part } from './circuit.ts';
import { formatNetRef, type NetRef, parseNetRef } from './names.ts';
import type { PartInfo } from './part-info.ts';

export interface KnownPart {
  readonly part: Part;
  readonly info: PartInfo;
}

export interface SheetNet {
  width: number;
  /** Where its bits begin, when those of all the sheet's nets lie in a row. */
  offset: number;
}

export interface NetWidths {
  readonly nets: ReadonlyMap<string, Readonly<SheetNet>>;
  /** For each pin of each part in turn: where its bits begin, or -1 if it is on no net. */
  readonly pinOffsets: readonly number[];
  readonly bitCount: number;
  readonly problems: readonly Problem[];
}

function widthFault(pin: string, pinWidth: number, ref: NetRef, netWidth: number): string | undefined {
  const { net, slice } = ref;
  if (slice && slice.high >= netWidth) {
    return `${pin} takes ${formatNetRef(ref)}, but net "${net}" is only ${counted(netWidth, 'bit')} wide.`;
  }
  const taken = slice ? slice.high - slice.low + 1 : netWidth;
  if (taken === pinWidth) return undefined;
  const start = `${pin} is ${counted(pinWidth, 'bit')} wide, but`;
  if (slice) return `${start} ${formatNetRef(ref)} is ${taken}.`;
  const fitting = formatNetRef({ net, slice: { high: pinWidth - 1, low: 0 } });
  return `${start} net "${net}" is ${taken}.${pinWidth < taken ? ` Did you mean ${fitting}?` : ''}`;
}

/** A net is as wide as the pins that take all of it, drivers first; otherwise as its highest bit in use. */
export function netWidths(sheet: string, parts: readonly KnownPart[]): NetWidths {
  // Until a pin takes all of a net, the net's width is kept negative.
  const nets = new Map<string, SheetNet>();
  const onPins: (SheetNet | undefined)[] = [];
  const sliced: { ref: NetRef; width: number; pin: number }[] = [];
  let mayBeWrong = false;
  parts.forEach(({ part, info: { pinList } }) => {
    for (let index = 0; index < pinList.length; index++) {
      const { name, width, direction } = pinList[index];
      const text = own(part.pins, name);
      const ref = text === undefined ? undefined : parseNetRef(text);
      let net = ref && nets.get(ref.net);
      if (ref && !net) nets.set(ref.net, (net = { width: 0, offset: 0 }));
      onPins.push(net);
      if (!ref || !net) continue;
      if (ref.slice) {
        sliced.push({ ref, width, pin: onPins.length - 1 });
        if (net.width <= 0) net.width = Math.min(net.width, -ref.slice.high - 1);
      } else if (net.width !== width) {
        mayBeWrong ||= net.width > 0;
        if (net.width <= 0 || direction === 'out') net.width = width;
      }
    }
  });
  let bitCount = 0;
  nets.forEach((net) => {
    net.width = Math.abs(net.width);
    net.offset = bitCount;
    bitCount += net.width;
  });
  const pinOffsets = onPins.map((net) => net?.offset ?? -1);
  for (const { ref, pin } of sliced) pinOffsets[pin] += ref.slice?.low ?? 0;
  const widthOf = ({ net }: NetRef): number => nets.get(net)?.width ?? 0;
  mayBeWrong ||= sliced.some(({ ref, width }) => widthFault('', width, ref, widthOf(ref)));
  const problemsOf = ({ part: { id: part, pins }, info }: KnownPart): Problem[] =>
    info.pinList.flatMap(({ name: pin, width }) => {
      const text = own(pins, pin);
      const ref = text === undefined ? undefined : parseNetRef(text);
      const fault = ref && widthFault(`${part}.${pin}`, width, ref, widthOf(ref));
      return fault ? problemAt({ sheet, part, pin, net: ref.net }, 'width', 'fatal', fault) : [];
    });
  return { nets, pinOffsets, bitCount, problems: mayBeWrong ? parts.flatMap(problemsOf) : [] };
}
