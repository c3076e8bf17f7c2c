import { remembered } from '../base/lists.ts';
import type { Place } from '../base/problems.ts';
import type { Net } from '../netlist/cells.ts';
import type { Design, Instance } from './design.ts';

/** A net as the user knows it. */
export interface NamedNet {
  readonly instance: Instance;
  readonly net: string;
}

const indexes = new WeakMap<Design, (NamedNet | undefined)[]>();

function indexOf(design: Design): (NamedNet | undefined)[] {
  const index = new Array<NamedNet | undefined>(design.netlist.netCount);
  for (const instance of design.top.withDescendants()) {
    for (const net of instance.plan.nets.keys()) {
      const named = { instance, net };
      for (const bit of instance.net(net) ?? []) index[bit] ??= named;
    }
  }
  return index;
}

/** The outermost names of some single-bit nets, each once; nets inside a part have none. */
export function namesOf(design: Design, nets: readonly Net[]): NamedNet[] {
  const index = remembered(indexes, design, () => indexOf(design));
  return [...new Set(nets.map((net) => index[net]))].filter((named) => named !== undefined);
}

export function placeOfNet({ instance, net }: NamedNet): Place {
  return { ...instance.place, net };
}
