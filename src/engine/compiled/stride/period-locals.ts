import { emitNodes } from '../generate/expressions.ts';
import type { Slots } from '../generate/slots.ts';
import type { WordNode } from '../model/graph.ts';
import type { Code } from '../wasm/code.ts';
import { typeFor, type ValueType } from '../wasm/instructions.ts';

/** For a loop that works out some nodes of a period in full, with the states that move in locals. */
export class PeriodLocals {
  private readonly locals = new Map<WordNode, number>();

  /** `next` is what each of some states becomes in a period. */
  constructor(
    private readonly code: Code,
    private readonly slots: Slots,
    private readonly next: ReadonlyMap<WordNode, WordNode>,
  ) {
    for (const state of next.keys()) this.hold(state, () => slots.fetch(code, state));
  }

  hold(node: WordNode, push: () => void): number {
    push();
    const local = this.code.hold(typeFor(node.width));
    this.locals.set(node, local);
    return local;
  }

  fetch(node: WordNode, type: ValueType = typeFor(node.width)): Code {
    const local = this.locals.get(node);
    return local === undefined
      ? this.slots.fetch(this.code, node, type)
      : this.code.get(local).convert(typeFor(node.width), type);
  }

  /** Works out `nodes`, which are in order, and holds the `results` among them. */
  workOut(
    nodes: readonly WordNode[],
    results: ReadonlySet<WordNode>,
    isWorthBranch: (condition: WordNode, size: number) => boolean,
  ): void {
    emitNodes(this.code, nodes, {
      fetch: (node) => this.fetch(node),
      isOutput: (node) => results.has(node),
      storeOutput: (node, push) => this.hold(node, push),
      isWorthBranch,
    });
  }

  /** All the states take their next values together. */
  step(): void {
    for (const [state, value] of this.next) this.fetch(value, typeFor(state.width));
    for (const state of [...this.next.keys()].reverse()) this.code.set(this.locals.get(state) as number);
  }

  storeStates(): void {
    for (const state of this.next.keys())
      this.code.store(state.detail, () => this.fetch(state), typeFor(state.width));
  }
}
