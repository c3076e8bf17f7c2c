import { LIMITS } from '../base/limits.ts';
import { remembered } from '../base/lists.ts';
import { type Problem, problemAt } from '../base/problems.ts';
import { compareText, didYouMean } from '../base/words.ts';
import { type Circuit, findSheet, placedSheet, type Sheet } from '../document/circuit.ts';
import { chipProblems } from '../document/packages.ts';
import { partInfo } from '../document/part-info.ts';
import { byKind } from '../document/sheet-kinds.ts';
import { type KnownPart, netWidths } from '../document/widths.ts';
import { machineParts } from '../machine/parts.ts';

export interface PlannedPart extends KnownPart {
  /** For each pin in order, where its bits begin among the sheet's wires; `OPEN` if it reads its default. */
  readonly offsets: readonly number[];
  readonly inner?: SheetPlan;
}

export const OPEN = -1;

/** What all instances of a sheet share. */
export interface SheetPlan {
  readonly sheet: Sheet;
  /** Sorted by id, so that nothing depends on the order in the file. */
  readonly parts: readonly PlannedPart[];
  readonly nets: ReadonlyMap<string, { readonly offset: number; readonly width: number }>;
  readonly wireCount: number;
  /** With every subcircuit flattened. */
  readonly flatParts: number;
  readonly flatPinBits: number;
  readonly depth: number;
}

/** Plans each sheet once, and gathers what is wrong with widths and with the hierarchy. */
export class Planner {
  readonly problems: Problem[] = [];
  private readonly plans = new Map<Sheet, SheetPlan>();
  private readonly open: string[] = [];

  constructor(private readonly circuit: Circuit) {}

  plan(sheet: Sheet): SheetPlan {
    return remembered(this.plans, sheet, () => {
      this.open.push(sheet.name);
      const plan = this.buildPlan(sheet);
      this.open.pop();
      return plan;
    });
  }

  private report(problems: readonly Problem[]): void {
    for (const problem of problems) this.problems.push(problem);
  }

  private knownParts(sheet: Sheet): KnownPart[] {
    return byKind(sheet, {
      schematic: ({ parts }) => parts.map((part) => ({ part, info: partInfo(part, this.circuit) })),
      machine: ({ machine }) => {
        const { parts, problems } = machineParts(sheet, machine);
        this.report(problems);
        return parts;
      },
      code: () => [],
    });
  }

  private buildPlan(sheet: Sheet): SheetPlan {
    const inners = new Map<KnownPart, SheetPlan | undefined>();
    const known = this.knownParts(sheet).filter((each) => {
      const name = placedSheet(each.part);
      if (name === undefined) return true;
      const inner = this.planInner(sheet, each.part.id, name);
      inners.set(each, inner);
      return inner !== undefined;
    });
    known.sort((a, b) => compareText(a.part.id, b.part.id));
    const { nets, pinOffsets, bitCount, problems } = netWidths(sheet.name, known);
    this.report([...problems, ...chipProblems(sheet)]);

    let wireCount = bitCount;
    const reserve = (width: number): number => (wireCount += width) - width;

    let flatParts = known.length;
    let flatPinBits = 0;
    let depth = 0;
    let pinCount = 0;
    const parts = known.map((each): PlannedPart => {
      const { part, info } = each;
      const offsets = info.pinList.map((pin) => {
        flatPinBits += pin.width;
        const offset = pinOffsets[pinCount++];
        if (offset >= 0) return offset;
        return pin.open === undefined ? reserve(pin.width) : OPEN;
      });
      const inner = inners.size > 0 ? inners.get(each) : undefined;
      flatParts += inner?.flatParts ?? 0;
      flatPinBits += inner?.flatPinBits ?? 0;
      depth = Math.max(depth, inner ? inner.depth + 1 : 0);
      return { part, info, offsets, inner };
    });
    return { sheet, parts, nets, wireCount, flatParts, flatPinBits, depth };
  }

  private planInner(outer: Sheet, part: string, name: string): SheetPlan | undefined {
    const refuse = (code: string, cause: string): undefined => {
      this.problems.push(problemAt({ sheet: outer.name, part }, code, 'fatal', cause));
    };
    const sheet = findSheet(this.circuit, name);
    if (!sheet) {
      const others = this.circuit.sheets.map((other) => other.name).filter((other) => other !== outer.name);
      return refuse(
        'missing-sheet',
        `${part} places the sheet "${name}", which is missing.${didYouMean(name, others)}`,
      );
    }
    if (this.open.includes(name)) {
      const ring = [...this.open.slice(this.open.indexOf(name)), name].join(' → ');
      return refuse('recursion', `${part} puts the sheet "${name}" inside itself (${ring}).`);
    }
    if (this.open.length + (this.plans.get(sheet)?.depth ?? 0) > LIMITS.nesting) {
      return refuse('limit', `${part} nests subcircuits deeper than the limit of ${LIMITS.nesting}.`);
    }
    return this.plan(sheet);
  }
}
