import { type Bits, formatBits, isKnown, type Radix } from '../../base/bits.ts';
import { type Point, stepFrom } from '../../base/geometry.ts';
import { addTo } from '../../base/lists.ts';
import { textElement } from '../../schematic/elements.ts';
import type { Scene, SceneNet, ScenePart, ScenePin } from '../../schematic/scene.ts';
import { CSS_THEME } from '../../schematic/theme.ts';
import type { Probe } from '../worker/protocol.ts';
import { createGroup, createNode, KeyedNodes, setAttributes } from './dom.ts';

const SQUARE = 'm-.22-.22h.44v.44h-.44z';

/** Each level has its own shape too: 1 is full, 0 is hollow, X is a cross and Z is a dash. */
const STATE_MARKS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  1: { d: SQUARE, stroke: CSS_THEME.high, fill: CSS_THEME.high },
  0: { d: SQUARE, stroke: CSS_THEME.low, fill: CSS_THEME.paper },
  x: { d: 'm-.25-.25l.5.5m0-.5l-.5.5', stroke: CSS_THEME.unknown, fill: 'none' },
  z: { d: 'm-.24-.22h.48l-.48.44h.48', stroke: CSS_THEME.floating, fill: 'none' },
};

const VALUE_SIZE = 0.9;

interface Mark {
  readonly key: string;
  readonly node: SVGElement;
  /** Of a state square; a bus's value has none. */
  readonly centre?: Point;
  shown?: Bits;
}

interface DrawnMarks {
  readonly node: SVGElement;
  readonly marks: readonly Mark[];
}

function describeValue(bits: Bits, radix: Radix): string {
  const text = formatBits(bits, bits.length === 1 ? 'binary' : radix);
  return radix === 'hex' && text.length > 1 && isKnown(bits) ? `0x${text}` : text;
}

function keyOf({ ref, part, name }: ScenePin): string {
  return JSON.stringify(ref ?? [part, name]);
}

/** Beside the lead, where a label or a bubble is not. */
function squareFor(pin: ScenePin): Mark {
  const upright = pin.side === 'top' || pin.side === 'bottom';
  const centre = stepFrom(stepFrom(pin.at, pin.side, -0.35), upright ? 'left' : 'top', 0.55);
  return {
    key: keyOf(pin),
    centre,
    node: createNode({ tag: 'path', attributes: {} }),
  };
}

/** Under the wire as it leaves the pin, or past the pin's tag. */
function valueFor(pin: ScenePin, net?: SceneNet): Mark {
  const tag = net?.labels.find((label) => label.pin === pin && label.form !== 'beside')?.bounds;
  const leftward = pin.side === 'left';
  let at: Point = stepFrom(stepFrom(pin.at, pin.side, 0.25), 'bottom', 0.85);
  if (tag) at = [leftward ? tag.x - 0.3 : tag.x + tag.width + 0.3, tag.y + tag.height / 2];
  else if (pin.side === 'top' || pin.side === 'bottom') at = stepFrom(pin.at, 'right', 0.5);
  const anchor = leftward ? 'end' : 'start';
  const text = textElement(
    { kind: 'text', x: at[0], y: at[1], text: '', size: VALUE_SIZE, mono: true, bold: true, anchor },
    CSS_THEME.accent,
  );
  const node = createNode(text);
  setAttributes(node, { stroke: CSS_THEME.paper, 'stroke-width': 2.5, 'paint-order': 'stroke' });
  return { key: keyOf(pin), node };
}

function drawMarks(marks: readonly Mark[]): DrawnMarks {
  const node = createGroup({ 'stroke-width': 0.13 });
  for (const mark of marks) node.append(mark.node);
  return { node, marks };
}

function netMarks(net: SceneNet, { partsById }: Scene): DrawnMarks {
  // Small labels are for boards of lights, which squares would only clutter.
  const quiet = new Set(net.labels.filter(({ form }) => form === 'small').map(({ pin }) => pin));
  const pins = net.pins.filter((pin) => !quiet.has(pin));
  const buses = new Map<string | undefined, ScenePin>();
  for (const pin of pins)
    if (pin.width > 1 && (pin.direction === 'out' || !buses.has(pin.ref))) buses.set(pin.ref, pin);
  return drawMarks([
    ...pins.filter(({ width }) => width === 1).map(squareFor),
    // A part with one pin, such as an input or a constant, shows its own value.
    ...[...buses.values()]
      .filter(({ part }) => partsById.get(part)?.pins.length !== 1)
      .map((pin) => valueFor(pin, net)),
  ]);
}

function isOpenOutput({ ref, direction }: ScenePin): boolean {
  return ref === undefined && direction === 'out';
}

function openPinMarks({ pins, info }: ScenePart): DrawnMarks {
  const floats = (pin: ScenePin): boolean =>
    pin.ref === undefined && pin.direction === 'in' && info.pins.get(pin.name)?.open === undefined;
  return drawMarks(
    pins
      .filter((pin) => isOpenOutput(pin) || floats(pin))
      .map((pin) => (pin.width > 1 ? valueFor(pin) : squareFor(pin))),
  );
}

/** Draws the state squares on pins and the values of buses. */
export class ValuePainter {
  private readonly drawn: KeyedNodes<SceneNet | ScenePart, DrawnMarks>;
  private scene?: Scene;
  private marks = new Map<string, Mark[]>();
  private readonly values = new Map<string, Bits>();

  constructor(
    parent: Element,
    private readonly radix: Radix,
  ) {
    this.drawn = new KeyedNodes(parent, (item) =>
      'info' in item ? openPinMarks(item) : netMarks(item, this.scene as Scene),
    );
  }

  /** Returns the keys of what is to be watched: each is a `Probe` as JSON. */
  show(scene: Scene): string[] {
    const { nets, parts } = (this.scene = scene);
    const items = [...nets, ...parts.filter(({ pins }) => pins.some(({ ref }) => ref === undefined))];
    this.drawn.show(items);
    this.marks = new Map();
    for (const item of items) {
      for (const mark of this.drawn.get(item)?.marks ?? []) {
        addTo(this.marks, mark.key, mark);
        this.paint(mark, this.values.get(mark.key));
      }
    }
    return [...this.marks.keys()];
  }

  setValue(probe: Probe, bits: Bits): void {
    const key = JSON.stringify(probe);
    this.values.set(key, bits);
    for (const mark of this.marks.get(key) ?? []) this.paint(mark, bits);
  }

  private paint(mark: Mark, bits: Bits | undefined): void {
    if (bits === undefined || bits === mark.shown) return;
    mark.shown = bits;
    // A square has no transform of its own, since the browser pays for each one in every frame.
    const { d, ...paint } = STATE_MARKS[bits[0]];
    if (mark.centre)
      setAttributes(mark.node, { ...paint, d: `M${mark.centre.join(' ')}${d}`, 'data-level': bits });
    else mark.node.textContent = describeValue(bits, this.radix);
  }
}
