import type { Slots } from '../generate/slots.ts';
import type { WordNode } from '../model/graph.ts';
import type { Code } from '../wasm/code.ts';
import { PeriodLocals } from './period-locals.ts';
import type { Period } from './unroll.ts';

/**
 * States that change all the time and follow only each other, as a generator of random numbers does. While nothing
 * else reads them, they run in a small loop of their own and end no stretch.
 */
export interface Spin {
  readonly next: ReadonlyMap<WordNode, WordNode>;
  /** What the loop works out, in order, and what it reads besides. */
  readonly nodes: readonly WordNode[];
  readonly inputs: readonly WordNode[];
}

const MOST_NODES = 400;

/** Those of the `busy` states that can run alone. */
export function findSpin({ next, sources }: Period, busy: readonly WordNode[]): Spin {
  const cones = new Map(busy.map((state) => [state, sources.coneOf([next.get(state) as WordNode])]));
  const isLeftOut = (input: WordNode): boolean => !sources.isSteady(input) && !cones.has(input);
  // Dropping a state also rules out those that read it, so this goes on until none is dropped.
  for (let sizeBefore = Infinity; cones.size < sizeBefore;) {
    sizeBefore = cones.size;
    for (const [state, { nodes, inputs }] of cones)
      if (nodes.length > MOST_NODES || inputs.some(isLeftOut)) cones.delete(state);
  }
  const spinning = new Map(Array.from(cones.keys(), (state) => [state, next.get(state) as WordNode]));
  return { next: spinning, ...sources.coneOf(spinning.values()) };
}

/** Runs one period more than the local `slack` says. */
export function emitSpin(code: Code, { next, nodes }: Spin, slots: Slots, slack: number): void {
  if (next.size === 0) return;
  const locals = new PeriodLocals(code, slots, next);
  const left = code.get(slack).convert('i64', 'i32').hold('i32');
  code.repeat(() => {
    locals.workOut(nodes, new Set(next.values()), (_, size) => size > 0);
    locals.step();
    code.get(left).get(left).i32(1).op('i32.sub').set(left);
  });
  locals.storeStates();
}
