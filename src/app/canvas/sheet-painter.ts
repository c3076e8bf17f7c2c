import { faceElements, netElements, partElements, partTransform } from '../../schematic/elements.ts';
import type { Scene, SceneNet, ScenePart } from '../../schematic/scene.ts';
import { CSS_THEME } from '../../schematic/theme.ts';
import { createGroup, createNode, KeyedNodes, setAttributes } from './dom.ts';

interface Drawn {
  readonly node: SVGElement;
}

interface DrawnFace extends Drawn {
  look?: string | null;
  data: Readonly<Record<string, string>>;
}

export function hasFace({ info }: ScenePart): boolean {
  return info.definition.face !== undefined;
}

function drawPart(placed: ScenePart): Drawn {
  const { id, part, info, body, caption, backdrop } = placed;
  const [x, y] = part.at ?? [0, 0];
  const elements = partElements(placed, CSS_THEME);
  // The caption stays outside, so that the middle of the part's group lies on its symbol.
  const symbol = caption ? elements.slice(0, -1) : elements;
  const surface = { ...body, x: body.x - x, y: body.y - y, 'pointer-events': 'all' };
  const named = backdrop ? {} : { role: 'img', 'aria-label': `${id}, ${info.definition.title}` };
  return {
    node: createGroup({ transform: partTransform(placed) }, [
      {
        tag: 'g',
        attributes: { 'data-part': id, ...named },
        children: [{ tag: 'rect', attributes: surface }, ...symbol],
      },
      ...elements
        .slice(symbol.length)
        .map((text) => ({ ...text, attributes: { ...text.attributes, 'pointer-events': 'none' } })),
    ]),
  };
}

function drawNet(net: SceneNet): Drawn {
  return { node: createGroup({ 'data-net': net.name }, netElements(net, CSS_THEME)) };
}

/** Draws a scene: what stands still in one layer, and the parts' faces in another. */
export class SheetPainter {
  private readonly backdrops: KeyedNodes<ScenePart, Drawn>;
  private readonly nets: KeyedNodes<SceneNet, Drawn>;
  private readonly parts: KeyedNodes<ScenePart, Drawn>;
  private readonly faces: KeyedNodes<ScenePart, DrawnFace>;
  private scene?: Scene;
  private readonly looks = new Map<string, string>();

  constructor(still: Element, changing: Element) {
    const groupIn = (parent: Element): Element => parent.appendChild(createGroup({}));
    this.backdrops = new KeyedNodes(groupIn(still), drawPart);
    this.nets = new KeyedNodes(groupIn(still), drawNet);
    this.parts = new KeyedNodes(groupIn(still), drawPart);
    this.faces = new KeyedNodes<ScenePart, DrawnFace>(changing, (placed) => ({
      node: createGroup({ transform: partTransform(placed) }),
      look: null,
      data: {},
    }));
  }

  show(scene: Scene): void {
    this.scene = scene;
    this.backdrops.show(scene.parts.filter(({ backdrop }) => backdrop));
    this.nets.show(scene.nets);
    this.parts.show(scene.parts.filter(({ backdrop }) => !backdrop));
    const faced = scene.parts.filter(hasFace);
    this.faces.show(faced);
    for (const placed of faced) this.paintFace(placed);
  }

  setLook(id: string, look: string): void {
    this.looks.set(id, look);
    const placed = this.scene?.partsById.get(id);
    if (placed) this.paintFace(placed);
  }

  clearLooks(): void {
    this.looks.clear();
    if (this.scene) this.show(this.scene);
  }

  private paintFace(placed: ScenePart): void {
    const face = this.faces.get(placed);
    const look = this.looks.get(placed.id);
    if (!face || face.look === look) return;
    const { elements, attributes } = faceElements(placed, CSS_THEME, look);
    face.node.replaceChildren(...elements.map(createNode));
    const group = (this.parts.get(placed) ?? this.backdrops.get(placed))?.node.firstElementChild;
    for (const name of Object.keys(face.data)) if (!(name in attributes)) group?.removeAttribute(name);
    if (group) setAttributes(group, attributes);
    face.look = look;
    face.data = attributes;
  }
}
