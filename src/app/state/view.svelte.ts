import { sameItems } from '../../base/lists.ts';
import type { Place } from '../../base/problems.ts';
import { findSheet, placedSheet, type Sheet } from '../../document/circuit.ts';
import { doc } from './document.svelte.ts';
import { firstPaths, sheetAt } from './instances.ts';

/** The sheet on the canvas, and which instance of it. */
class View {
  private wanted = $state.raw<Place & { readonly index: number }>({ sheet: '', index: 0 });
  /** What the canvas is to select and bring into sight; the canvas clears it. */
  revealed = $state.raw<Place>();

  /** A sheet that is renamed stays in view, since it keeps its index. */
  readonly sheet: Sheet = $derived(
    findSheet(doc.circuit, this.wanted.sheet) ??
      doc.circuit.sheets[this.wanted.index] ??
      doc.circuit.sheets[0],
  );

  /** As text, so that what depends on the path is left alone by edits that keep it. */
  private readonly pathText = $derived.by(() => {
    const { path } = this.wanted;
    const leadsHere = path && sheetAt(doc.circuit, path) === this.sheet;
    return JSON.stringify((leadsHere ? path : firstPaths(doc.circuit).get(this.sheet.name)) ?? null);
  });
  private readonly name = $derived(this.sheet.name);

  /** The subcircuit ids that lead to the instance; undefined for a sheet that the main sheet does not use. */
  readonly path: readonly string[] | undefined = $derived(JSON.parse(this.pathText) ?? undefined);
  readonly place: Place = $derived({ sheet: this.name, path: this.path });

  /** Without a path, the sheet's first instance is shown. */
  show(sheet: string, path?: readonly string[]): void {
    const index = doc.circuit.sheets.findIndex(({ name }) => name === sheet);
    if (index >= 0) this.wanted = { sheet, path, index };
  }

  showPath(path: readonly string[]): void {
    const sheet = sheetAt(doc.circuit, path);
    if (sheet) this.show(sheet.name, path);
  }

  /** Looks inside a subcircuit of the sheet in view; any other part is left alone. */
  enter(id: string): void {
    const part = this.sheet.parts.find((each) => each.id === id);
    const inner = part && placedSheet(part);
    if (inner !== undefined) this.show(inner, this.path && [...this.path, id]);
  }

  /** Goes to a place, selects its part or net, and brings that into sight. */
  reveal(place: Place): void {
    if (!this.shows(place)) this.show(place.sheet, place.path);
    this.revealed = { ...place };
  }

  /** Whether a place is on the canvas; one without a path is in every instance of its sheet. */
  shows({ sheet, path }: Place): boolean {
    return sheet === this.name && (!path || (this.path !== undefined && sameItems(path, this.path)));
  }
}

export const view = new View();

doc.sheetInView = () => view.sheet.name;
doc.subscribe((change) => {
  if (change === 'open') view.showPath([]);
});
