import type { Activity } from '../activity.ts';
import type { Node } from '../model/graph.ts';
import type { Code } from '../wasm/code.ts';
import type { Module } from '../wasm/module.ts';
import { emitNodes } from './expressions.ts';
import type { Flag } from './flags.ts';
import type { Partition } from './partitions.ts';
import type { Slots } from './slots.ts';
import { sequence, type Step } from './steps.ts';
import type { Sleepers, Task } from './tasks.ts';

/** In operators: what a jump costs when the processor foresees it, and when it does not. */
const BRANCH_COST = { foreseen: 1, missed: 30 };
const UNMEASURED_CHANGE_RATE = 0.1;

function inputsOf(nodes: readonly Node[]): Set<Node> {
  const inputs = new Set(nodes.flatMap(({ args }) => args));
  for (const node of nodes) inputs.delete(node);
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
  const taskOf = ({ nodes }: Partition): Task & Step => {
    const reads = inputsOf(nodes);
    for (const input of reads) slots.keep(input);
    const emit = (code: Code, own?: Flag): void =>
      emitNodes(code, nodes, {
        fetch: (code, node) => slots.fetch(code, node),
        leaves: (node) => slots.has(node),
        handOn: (code, node, push) => slots.assign(code, node, push, own),
        isWorthBranch,
      });
    return { reads, size: nodes.length, emit };
  };

  const steps: Step[] = [];
  for (let start = 0; start < partitions.length;) {
    let end = start + 1;
    if (partitions[start].sleeps) {
      while (partitions[end]?.sleeps) end++;
      const asleep = partitions.slice(start, end);
      const tasks = asleep.map(taskOf);
      steps.push(sleepers.add('idle', tasks));
      asleep.forEach(({ nodes }, index) => {
        for (const { op, detail } of nodes)
          if (op === 'read') slots.wakeOnWrite(detail, sleepers.flagOf(tasks[index]));
      });
    } else {
      steps.push(taskOf(partitions[start]));
    }
    start = end;
  }
  return sequence(module, 'logic', steps);
}
