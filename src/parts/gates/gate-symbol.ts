import { centred, path, pinAt, placesOf, rounded, spaced } from '../drafting.ts';
import { numbered } from '../pins.ts';
import { BODY, type PartSymbol } from '../shapes.ts';

export type GateKind = 'and' | 'or' | 'xor';

const XOR_GAP = 0.55;

/** The distinctive shape. Past four inputs the body stops growing, and its back is drawn out to reach them. */
export function gateSymbol(kind: GateKind, inverted: boolean, inputs: number, spread = false): PartSymbol {
  const rows = spread ? inputs | 1 : inputs;
  const half = rows <= 2 ? 2 : 3;
  const top = rows <= 2 ? 1.75 : rows === 4 ? 3.6 : 2.7;
  const reach = Math.max(top, rows - 1);
  const hollow = kind === 'and' ? 0 : half * 0.32;
  const back = kind === 'xor' ? XOR_GAP - half : -half;
  const curve = (x: number): string => `Q${rounded(x + 2 * hollow)} 0 ${x} ${-top}`;
  const nose = Math.min(top, half);
  const [shoulder, cheek] = [rounded(half * 0.5), rounded(-half * 0.35)];
  const outline =
    kind === 'and'
      ? `M${back} ${-top}H${rounded(half - nose)}A${nose} ${top} 0 0 1 ${rounded(half - nose)} ${top}H${back}Z`
      : `M${back} ${-top}H${cheek}Q${shoulder} ${-top} ${half} 0Q${shoulder} ${top} ${cheek} ${top}H${back}${curve(back)}Z`;

  const shapes = [path(outline, BODY)];
  if (kind === 'xor') shapes.push(path(`M${-half} ${top}${curve(-half)}`));
  if (reach > top) shapes.push(path(`M${-half} ${-top}V${-reach}M${-half} ${top}V${reach}`));
  const pins = numbered('in', inputs, (index) => {
    const y = spaced(index < inputs / 2 ? index : index + rows - inputs, rows);
    return pinAt(-half - 1, y, 'left', { lead: rounded(1 + hollow * Math.max(0, 1 - (y / top) ** 2)) });
  });
  return {
    bounds: centred(2 * half, 2 * reach),
    pins: placesOf({ ...pins, out: pinAt(half + 1, 0, 'right', { bubble: inverted }) }),
    shapes,
  };
}

export function triangleSymbol(inverted: boolean, hasEnable = false): PartSymbol {
  return {
    bounds: centred(2, 2.4),
    pins: placesOf({
      in: pinAt(-2, 0, 'left'),
      ...(hasEnable && { enable: pinAt(0, 2, 'bottom', { lead: 1.4 }) }),
      out: pinAt(2, 0, 'right', { bubble: inverted }),
    }),
    shapes: [path('M-1 -1.2L1 0L-1 1.2Z', BODY)],
  };
}
