import { isLeaf, type WordNode } from '../model/graph.ts';
import type { Model } from '../model/model.ts';
import { type Burst, findBurst } from './burst.ts';
import type { Rhythm } from './motions.ts';
import { SOURCE } from './sources.ts';
import { findSpin, type Spin } from './spin.ts';
import { type Term, Terms } from './terms.ts';
import { type Period, unroll } from './unroll.ts';

/** In operators. Larger code would take too long to compile. */
const MOST_SIZE = 40_000;

/** A period as terms, ready to be written as code. */
export interface StridePlan {
  readonly rhythm: Rhythm;
  readonly period: Period;
  readonly terms: readonly Term[];
  /** What the main program must keep up to date for it. */
  readonly steady: readonly WordNode[];
  /** Whether the period goes as expected: as far as counters decide that, and as far as free states do too. */
  readonly isSafe: { readonly counters: Term; readonly free: Term };
  readonly running: ReadonlyMap<WordNode, Term>;
  /** Of the free states that do not spin. */
  readonly next: ReadonlyMap<WordNode, Term>;
  readonly spin: Spin;
  readonly burst: Burst | undefined;
  readonly samples: ReadonlyMap<number, readonly { readonly enable: Term; readonly data: Term }[]>;
}

function mapValues<Key, From, To>(map: ReadonlyMap<Key, From>, change: (value: From) => To): Map<Key, To> {
  return new Map(Array.from(map, ([key, value]) => [key, change(value)]));
}

/** Undefined if no period could pass, or its code would be too large. */
export function planStride(
  model: Model,
  rhythm: Rhythm,
  watched: readonly WordNode[],
): StridePlan | undefined {
  const period = unroll(model, rhythm, watched);
  if (!period) return undefined;
  const sampled = [...period.samples.values()].flat().flatMap(({ enable, data }) => [enable, data]);
  const busy = [...rhythm.motions].flatMap(([state, motion]) =>
    motion.kind === 'free' && motion.isBusy ? [state] : [],
  );
  const spin = findSpin(period, busy);
  const next = new Map([...period.next].filter(([state]) => !spin.next.has(state)));
  const needed = [...period.hazards, ...period.running.values(), ...next.values(), ...sampled];
  const terms = new Terms(model.graph, period, needed, spin.next);
  const held = (node: WordNode): Term => terms.held(node);
  const isFree = (hazard: WordNode): boolean => (period.sources.of(hazard) & SOURCE.free) !== 0;
  const freeHazards = period.hazards.filter(isFree);
  const roots = {
    isSafe: {
      counters: terms.none(period.hazards.filter((each) => !isFree(each))),
      free: terms.none(freeHazards),
    },
    running: mapValues(period.running, held),
    next: mapValues(next, held),
    samples: mapValues(period.samples, (taken) =>
      taken.map(({ enable, data }) => ({ enable: held(enable), data: held(data) })),
    ),
  };
  if (terms.chooseMemos() > MOST_SIZE) return undefined;
  const read = terms.all.flatMap(({ kind, node, uses }) => (kind === 'steady' && uses > 0 ? [node] : []));
  const burst = findBurst(model.graph, period, freeHazards);
  const steady = [...read, ...spin.inputs, ...(burst?.inputs ?? [])].filter((node) => !isLeaf(node));
  return { rhythm, period, terms: terms.all, steady, spin, burst, ...roots };
}
