import { type ControlBlock, type OutputBuffer, SPARE_RUNS } from '../generate/control.ts';
import { appendRun } from '../generate/samples.ts';
import { ONES, type WordGraph, type WordNode } from '../model/graph.ts';
import type { Code } from '../wasm/code.ts';
import { typeFor } from '../wasm/instructions.ts';
import { PeriodLocals } from './period-locals.ts';
import type { Sources } from './sources.ts';
import { type Places, pushStep, TermCode } from './term-code.ts';
import type { Period } from './unroll.ts';

/** In operators. With more than this in each period, remembering terms is quicker even where stretches are short. */
const MOST_COST = 400;
const MOST_NODES = 1500;
/** Arms of this many nodes are worth a jump whose way is hard to predict. */
const LEAST_BRANCH = 3;
/** The local that holds the argument of `burst`. */
const PERIODS = 0;

/** Some equal samples in a row. */
interface SampleRun {
  readonly enable: WordNode;
  readonly data: WordNode;
  count: number;
}

/** Periods that are worked out one by one and in full, as a texture needs. They spare the work of finding stretches. */
export interface Burst {
  /** Whether a hazard that depends on free states is 1. The others must have been ruled out for the whole burst. */
  readonly hazard: WordNode;
  readonly samples: ReadonlyMap<number, readonly SampleRun[]>;
  readonly results: ReadonlySet<WordNode>;
  /** What it works out, in order, and what it reads besides. */
  readonly nodes: readonly WordNode[];
  readonly inputs: readonly WordNode[];
  /** In operators, for each period. */
  readonly cost: number;
  readonly mostPeriods: number;
}

function inRuns(taken: readonly Omit<SampleRun, 'count'>[]): SampleRun[] {
  const runs: SampleRun[] = [];
  for (const { enable, data } of taken) {
    const last = runs.at(-1);
    if (last?.enable === enable && last.data === data) last.count++;
    else runs.push({ enable, data, count: 1 });
  }
  return runs;
}

/** How many operators run if each choice takes its longer arm. */
function longestRun(results: Iterable<WordNode>, nodes: readonly WordNode[]): number {
  const sizes = new Map<WordNode, number>();
  const sizeOf = (node: WordNode): number => sizes.get(node) ?? 0;
  const needs = ({ op, args }: WordNode): readonly WordNode[] =>
    op === 'select' ? [args[0], args[sizeOf(args[1]) > sizeOf(args[2]) ? 1 : 2]] : args;
  for (const node of nodes)
    sizes.set(
      node,
      needs(node).reduce((sum, arg) => sum + sizeOf(arg), 1),
    );
  const run = new Set([...results].filter((node) => sizes.has(node)));
  for (const node of run) for (const arg of needs(node)) if (sizes.has(arg)) run.add(arg);
  return run.size;
}

/** A hazard as a choice, so that its moving part is worked out only while its steady part is 1. */
function lazily(graph: WordGraph, sources: Sources, hazard: WordNode): WordNode {
  const steady = hazard.op === 'and' ? hazard.args.findIndex((arg) => sources.isSteady(arg)) : -1;
  return steady < 0 ? hazard : graph.select(hazard.args[steady], hazard.args[1 - steady], graph.zero);
}

/** Undefined if a period would cost too much. `hazards` are those that depend on free states. */
export function findBurst(graph: WordGraph, period: Period, hazards: readonly WordNode[]): Burst | undefined {
  const { sources, next } = period;
  const hazard = hazards.reduce((any, each) => graph.or(any, lazily(graph, sources, each)), graph.zero);
  const samples = new Map(Array.from(period.samples, ([cell, taken]) => [cell, inRuns(taken)]));
  const runs = [...samples.values()].flat();
  const results = new Set([hazard, ...next.values(), ...runs.flatMap(({ enable, data }) => [enable, data])]);
  const { nodes, inputs } = sources.coneOf(results);
  if (nodes.length > MOST_NODES) return undefined;
  const cost = longestRun(results, nodes) + next.size + runs.length;
  const mostPeriods = Math.floor(SPARE_RUNS / Math.max(2, runs.length));
  return cost > MOST_COST ? undefined : { hazard, samples, results, nodes, inputs, cost, mostPeriods };
}

/** A function's body: it runs periods from `Places.now` on, stops at a hazard, and gives how many are left. */
export function emitBurst(
  code: Code,
  burst: Burst,
  period: Period,
  places: Places,
  control: ControlBlock,
): void {
  const locals = new PeriodLocals(code, places.slots, period.next);
  const terms = new TermCode(code, places);
  const counters = burst.inputs.flatMap((state) => {
    const step = places.counters.get(state)?.step;
    if (step === undefined && !places.runningBits.has(state)) return [];
    const local = locals.hold(state, () => terms.state(state));
    return step === undefined ? [] : [{ state, step, local }];
  });
  const leave = (): void => {
    locals.storeStates();
    code.get(PERIODS).op('return');
  };
  code.repeat(() => {
    locals.workOut(burst.nodes, burst.results, (condition, size) =>
      period.sources.isSteady(condition) ? size > 0 : size >= LEAST_BRANCH,
    );
    locals.fetch(burst.hazard).when(leave);
    for (const [cell, runs] of burst.samples) {
      const buffer = control.samples.get(cell) as OutputBuffer;
      for (const { enable, data, count } of runs)
        locals
          .fetch(enable)
          .when(() => appendRun(code, buffer, locals.fetch(data, 'i32').hold('i32'), () => code.i32(count)));
    }
    locals.step();
    for (const { state, step, local } of counters) {
      const type = typeFor(state.width);
      pushStep(code, step).convert('i64', type).get(local).typed(type, 'add');
      code.constant(type, ONES[state.width]).typed(type, 'and').set(local);
    }
    code.get(PERIODS).i32(1).op('i32.sub').tee(PERIODS);
  });
  leave();
}
