import type { Place } from '../../base/problems.ts';
import type { Part } from '../../document/circuit.ts';
import { doc } from './document.svelte.ts';
import { view } from './view.svelte.ts';

interface Chosen {
  readonly sheet?: string;
  readonly ids: ReadonlySet<string>;
  readonly net?: string;
}

const NOTHING: Chosen = { ids: new Set() };

/** What is selected on the sheet in view. */
class Selection {
  private chosen = $state.raw(NOTHING);
  private readonly here = $derived(this.chosen.sheet === view.place.sheet ? this.chosen : NOTHING);

  readonly parts: readonly Part[] = $derived(view.sheet.parts.filter(({ id }) => this.here.ids.has(id)));
  readonly ids: readonly string[] = $derived(this.parts.map(({ id }) => id));
  readonly net: string | undefined = $derived(this.here.net);

  /** The instance in view, with the part or the net if just one is selected. */
  readonly place: Place = $derived({
    ...view.place,
    part: this.ids.length === 1 ? this.ids[0] : undefined,
    net: this.net,
  });

  has(id: string): boolean {
    return this.here.ids.has(id);
  }

  selectParts(ids: Iterable<string>): void {
    this.chosen = { sheet: view.place.sheet, ids: new Set(ids) };
  }

  selectNet(net: string): void {
    this.chosen = { ...NOTHING, sheet: view.place.sheet, net };
  }

  clear(): void {
    this.chosen = NOTHING;
  }
}

export const selection = new Selection();

doc.subscribe((change) => {
  if (change === 'open') selection.clear();
});
