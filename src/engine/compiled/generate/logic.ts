import type { Activity } from '../activity.ts';
import type { Node } from '../model/graph.ts';
import type { Code, Emit } from '../wasm/code.ts';
import type { Module } from '../wasm/module.ts';
import { Batch } from './batch.ts';
import { emitNodes } from './expressions.ts';
import type { Guarded } from './flags.ts';
import { type Partition, WARM_RATE } from './partitions.ts';
import type { Slots } from './slots.ts';
import { sequence, type Step } from './steps.ts';
import type { Sleepers, Task } from './tasks.ts';

/** In operators: what a jump costs when the processor foresees it, and when it does not. */
const BRANCH_COST = { foreseen: 1, missed: 30 };
const UNMEASURED_CHANGE_RATE = 0.1;

function inputsOf(nodes: readonly Node[]): Node[] {
  const seen = new Set(nodes);
  const inputs: Node[] = [];
  for (const { args } of nodes) {
    for (const arg of args) if (arg.op !== 'constant' && seen.size < seen.add(arg).size) inputs.push(arg);
  }
  return inputs;
}

interface Parts {
  readonly module: Module;
  readonly slots: Slots;
  readonly sleepers: Sleepers;
  readonly activity: Activity | undefined;
}

/** Brings every kept node up to date with the state. */
export function logicStep(
  partitions: readonly Partition[],
  { module, slots, sleepers, activity }: Parts,
): Step {
  const isWorthBranch = (condition: Node, size: number): boolean => {
    const changeRate = activity?.changeRate([condition]) ?? UNMEASURED_CHANGE_RATE;
    return size / 2 >= BRANCH_COST.foreseen + changeRate * BRANCH_COST.missed;
  };
  const readsOf = (nodes: readonly Node[]): Node[] => {
    const reads = inputsOf(nodes);
    for (const input of reads) slots.keep(input);
    return reads;
  };
  const emit = (code: Code, nodes: readonly Node[], assign: (node: Node, push: Emit) => void): void =>
    emitNodes(code, nodes, {
      fetch: (node) => slots.fetch(code, node),
      leaves: (node) => slots.has(node),
      handOn: assign,
      scratch: slots.scratch,
      isWorthBranch,
    });

  const asleep = (row: readonly Partition[]): Guarded => {
    const tasks = row.map(({ nodes }): Task => ({
      reads: readsOf(nodes),
      size: nodes.length,
      isInline: (activity?.wakeRate(nodes) ?? 0) >= WARM_RATE,
      emit: (code, own) => emit(code, nodes, (node, push) => slots.assign(code, node, push, own)),
    }));
    const guarded = sleepers.add('idle', tasks, { chain: true });
    row.forEach(({ nodes }, index) => {
      for (const { op, detail } of nodes)
        if (op === 'read') slots.wakeOnWrite(detail, sleepers.flagOf(tasks[index]));
    });
    return guarded;
  };
  const awake = (nodes: readonly Node[], next: Guarded): Step => {
    readsOf(nodes);
    return {
      size: nodes.length + next.size,
      emit: (code) => {
        const batch = new Batch(code, slots, activity);
        emit(code, nodes, (node, push) => batch.assign(node, push));
        batch.close(next);
      },
    };
  };

  const steps: Step[] = [];
  for (let start = 0; start < partitions.length;) {
    const nodes = partitions[start].sleeps ? [] : partitions[start++].nodes;
    let end = start;
    while (partitions[end]?.sleeps) end++;
    steps.push(awake(nodes, asleep(partitions.slice(start, end))));
    start = end;
  }
  return sequence(module, 'logic', steps);
}
