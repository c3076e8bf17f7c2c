import { remembered } from '../../../base/lists.ts';
import { inDepthOrder } from '../generate/partitions.ts';
import { storageInputs } from '../model/storage-inputs.ts';
import type { WordNode } from '../model/graph.ts';
import type { Model, StoredWord } from '../model/model.ts';
import type { Beat } from './beat.ts';
import type { Motion } from './motions.ts';

// What traces are too short to show, guessed from the shape of the logic.

const DEEPEST_PIPELINE = 8;
/** A counter is taken for a timer if something waits for it to reach this, or to come down from there to 0. */
const LEAST_TIMER_BITS = 11;

/** The registers on the beat's clocks, or on clocks that are made from others and are in motion. */
function fastRegisters(
  { domains, clocks }: Model,
  beat: Beat,
  motions?: ReadonlyMap<WordNode, Motion>,
): StoredWord[] {
  const fast = new Set(Array.from(beat.edgeCounts.keys(), (clock) => clocks[clock].state));
  return domains.flatMap(({ clock, derived, registers }) =>
    fast.has(clock) || (derived && motions?.get(derived.lastLevel)?.kind === 'phase') ? registers : [],
  );
}

/** The values that a tree of choices chooses from. */
function choicesOf(next: WordNode): WordNode[] {
  const tree = new Set([next]);
  const passedOn = ({ op, args, detail }: WordNode): readonly WordNode[] =>
    op === 'select' ? args.slice(1) : op === 'kept' || (op === 'slice' && detail === 0) ? args : [];
  for (const node of tree) for (const arg of passedOn(node)) tree.add(arg);
  return [...tree].filter((node) => passedOn(node).length === 0);
}

/** The wide counters that have a way to keep their values. */
export function stoppableOf(model: Model, beat: Beat): WordNode[] {
  return fastRegisters(model, beat).flatMap(({ state, next }) =>
    state.width > LEAST_TIMER_BITS && choicesOf(next).includes(state) ? [state] : [],
  );
}

/** The counters that may wait through many cycles, as a debouncer's does, and their steps. */
export function timersOf(
  model: Model,
  beat: Beat,
  motions: ReadonlyMap<WordNode, Motion>,
): Map<WordNode, bigint> {
  const steps = new Map<WordNode, bigint>();
  for (const { state, next } of fastRegisters(model, beat, motions)) {
    const count = choicesOf(next).find(({ args }) => args[0] === state && args[1] === model.graph.one);
    if (state.width >= LEAST_TIMER_BITS && (count?.op === 'add' || count?.op === 'subtract'))
      steps.set(state, count.op === 'add' ? 1n : -1n);
  }
  const awaited = new Set<WordNode>();
  for (const { op, args, detail } of inDepthOrder(storageInputs(model), model.graph.nodes.length)) {
    const isFar =
      op === 'slice'
        ? detail >= LEAST_TIMER_BITS - 1
        : (op === 'equal' || op === 'less') &&
          args.some(({ value, width }) => value && width >= LEAST_TIMER_BITS);
    const isRunOut = (op === 'equal' || op === 'less') && args.includes(model.graph.zero);
    for (const arg of args) if (isFar || (isRunOut && steps.get(arg) === -1n)) awaited.add(arg);
  }
  return new Map([...steps].filter(([state]) => awaited.has(state)));
}

/**
 * The stages of a pipeline from the moving states to a display. They may stand still for most of a picture, and then
 * change at every pixel.
 */
export function followersOf(model: Model, beat: Beat, motions: ReadonlyMap<WordNode, Motion>): WordNode[] {
  const { graph, domains, latches } = model;
  const samples = domains.flatMap(({ samplers }) => samplers.flatMap(({ data, enable }) => [data, enable]));
  if (samples.length === 0) return [];
  const stored = [...fastRegisters(model, beat, motions), ...latches];
  const order = inDepthOrder(storageInputs(model), graph.nodes.length);
  const busy = new Uint8Array(graph.nodes.length);
  for (const [{ id }, { kind }] of motions) busy[id] = Number(kind !== 'phase');
  const isPhase = ({ op, args, detail, width }: WordNode): boolean => {
    const motion = op === 'slice' ? motions.get(args[0]) : undefined;
    return motion?.kind === 'ramp' && detail + width <= motion.low.bits;
  };
  /** Whether its own value counts for more than waiting for the next phase. */
  const remembers = ({ state, next }: StoredWord): boolean => {
    const seen = new Map<WordNode, boolean>([[state, true]]);
    const reads = (node: WordNode): boolean =>
      node.id >= state.id && remembered(seen, node, () => node.args.some(reads));
    const keeps = (node: WordNode): boolean =>
      node.op === 'kept' || (node.op === 'select' && !busy[node.args[0].id] && !reads(node.args[0]))
        ? node.args.some((arg) => reads(arg) && keeps(arg))
        : node !== state && reads(node);
    return keeps(next);
  };

  const followers = new Set<WordNode>();
  for (let stage = 0, found = true; found && stage < DEEPEST_PIPELINE; stage++) {
    for (const node of order) busy[node.id] = Number(node.args.some(({ id }) => busy[id]) && !isPhase(node));
    const added = stored.filter(
      (word) =>
        busy[word.next.id] &&
        !busy[word.state.id] &&
        !motions.has(word.state) &&
        (latches.includes(word) || !remembers(word)),
    );
    for (const { state } of added) {
      followers.add(state);
      busy[state.id] = 1;
    }
    found = added.length > 0;
  }

  const nextOf = new Map(stored.map(({ state, next }) => [state, next]));
  const shown = new Set(samples);
  for (const node of shown) {
    const next = nextOf.get(node);
    for (const source of next ? [next] : node.args) if (busy[source.id] && busy[node.id]) shown.add(source);
  }
  return [...followers].filter((state) => shown.has(state));
}

/** The moving states whose values, and not just their timing, go into what displays are given. */
export function drawingStates({ domains }: Model, moving: ReadonlySet<WordNode>): WordNode[] {
  const nextOf = new Map(
    domains.flatMap(({ registers }) => registers.map(({ state, next }) => [state, next])),
  );
  const cone = new Set(domains.flatMap(({ samplers }) => samplers.map(({ data }) => data)));
  for (const node of cone) {
    const isEnable =
      node.op === 'select' && node.args.slice(1).some((arm) => moving.has(arm) && cone.has(arm));
    const next = moving.has(node) && nextOf.get(node);
    for (const source of next ? [next] : node.args.slice(isEnable ? 1 : 0)) cone.add(source);
  }
  return [...moving].filter((state) => cone.has(state));
}
