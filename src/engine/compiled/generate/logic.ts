import type { WordNode } from '../model/graph.ts';
import type { Code, Emit } from '../wasm/code.ts';
import { AssignmentBatch } from './batch.ts';
import { emitNodes } from './expressions.ts';
import type { Guarded } from './flags.ts';
import { type Partition, WARM_RATE } from './partitions.ts';
import type { ProgramContext } from './rounds.ts';
import { sequence, type Fragment } from './fragments.ts';
import type { Task } from './tasks.ts';

/** In operators: what a jump costs when the processor predicts it, and when it does not. */
const BRANCH_COST = { predicted: 1, missed: 30 };
const UNMEASURED_CHANGE_RATE = 0.1;

function inputsOf(nodes: readonly WordNode[]): WordNode[] {
  const seen = new Set<number>();
  const inputs: WordNode[] = [];
  // A node comes after those of its arguments that are among them.
  nodes.forEach(({ id, args }) => {
    for (let at = 0; at < args.length; at++) {
      if (args[at].op === 'constant' || seen.has(args[at].id)) continue;
      seen.add(args[at].id);
      inputs.push(args[at]);
    }
    seen.add(id);
  });
  return inputs;
}

/** Brings kept nodes up to date with the state: `all` of them, or those of the `side`. */
export function logicFragments(
  partitions: readonly Partition[],
  { module, slots, scheduler, activity, side }: ProgramContext,
): Record<'all' | 'side', Fragment> {
  const isWorthBranch = (condition: WordNode, size: number): boolean => {
    const changeRate = activity?.changeRate([condition]) ?? UNMEASURED_CHANGE_RATE;
    return size / 2 >= BRANCH_COST.predicted + changeRate * BRANCH_COST.missed;
  };
  const readsOf = (nodes: readonly WordNode[]): WordNode[] => {
    const reads = inputsOf(nodes);
    for (const input of reads) slots.keep(input);
    return reads;
  };
  const emit = (code: Code, nodes: readonly WordNode[], assign: (node: WordNode, push: Emit) => void): void =>
    emitNodes(code, nodes, {
      fetch: (node) => slots.fetch(code, node),
      isOutput: (node) => slots.has(node),
      storeOutput: assign,
      scratch: slots.scratch,
      tableOf: (entries) => slots.tableOf(entries),
      isWorthBranch,
    });

  const conditional = (row: readonly Partition[]): Guarded => {
    const tasks = row.map(({ nodes }): Task => ({
      reads: readsOf(nodes),
      size: nodes.length,
      isInline: (activity?.wakeRate(nodes) ?? 0) >= WARM_RATE,
      emit: (code, own) => emit(code, nodes, (node, push) => slots.assign(code, node, push, own)),
    }));
    const guarded = scheduler.add('idle', tasks, { chain: true });
    row.forEach(({ nodes }, index) => {
      for (const { op, detail } of nodes)
        if (op === 'read') slots.wakeOnWrite(detail, scheduler.flagOf(tasks[index]));
    });
    return guarded;
  };
  const unconditional = (nodes: readonly WordNode[], next: Guarded): Fragment => {
    readsOf(nodes);
    return {
      size: nodes.length + next.size,
      emit: (code) => {
        const batch = new AssignmentBatch(code, slots, activity);
        emit(code, nodes, (node, push) => batch.assign(node, push));
        batch.close(next);
      },
    };
  };

  const [all, ofSide]: Fragment[][] = [[], []];
  for (let start = 0; start < partitions.length;) {
    const nodes = partitions[start].isConditional ? [] : partitions[start++].nodes;
    let end = start;
    while (partitions[end]?.isConditional) end++;
    const idle = conditional(partitions.slice(start, end));
    all.push(unconditional(nodes, idle));
    if (side)
      ofSide.push(
        unconditional(
          nodes.filter((node) => side.nodes.has(node)),
          idle,
        ),
      );
    start = end;
  }
  return { all: sequence(module, 'logic', all), side: sequence(module, 'side', ofSide) };
}
