import { addTo } from '../../../base/lists.ts';
import type { Activity } from '../activity.ts';
import { isLeaf, type Node } from '../model/graph.ts';
import { FUNCTION_SIZE } from './steps.ts';

/** Nodes that run together, in order. A row of partitions is in order too, so none feeds an earlier one. */
export interface Partition {
  readonly nodes: readonly Node[];
  /** Whether it runs only when an input has changed. */
  readonly sleeps: boolean;
}

// How often a node's inputs change. Nodes of one heat are gathered in stages, which take these turns
// counting back from the end of the row.
const [COLD, HOT, WARM] = [0, 1, 2];
const HEATS = 3;

/** From this share of cycles on, watching for changes costs more than it saves. */
export const HOT_RATE = 0.2;
const WARM_RATE = 0.008;
const SLEEPER_SIZE = 40;
/** What waking costs, in operators: for each partition, and for each node in loads, comparisons and flags. */
const WAKING_COST = { partition: 16, node: 1.6 };

/** All that the roots need but leaves, each node soon after its arguments. */
export function inDepthOrder(roots: readonly Node[], nodeCount: number): Node[] {
  const order: Node[] = [];
  const argsSeen = new Uint8Array(nodeCount);
  const stack = roots.toReversed();
  while (stack.length > 0) {
    const node = stack[stack.length - 1];
    const seen = argsSeen[node.id];
    if (seen < node.args.length) stack.push(node.args[seen]);
    else stack.pop();
    if (seen === node.args.length && !isLeaf(node)) order.push(node);
    if (seen <= node.args.length) argsSeen[node.id]++;
  }
  return order;
}

export function inChunks<Item>(items: readonly Item[], most: number): Item[][] {
  const size = Math.ceil(items.length / Math.ceil(items.length / most));
  const chunks: Item[][] = [];
  for (let start = 0; start < items.length; start += size) chunks.push(items.slice(start, start + size));
  return chunks;
}

function wakingCost(size: number, rate: number): number {
  return rate * (WAKING_COST.partition + WAKING_COST.node * size);
}

/** Operators a cycle. */
export function costOf(partitions: readonly Partition[], activity: Activity): number {
  return partitions.reduce(
    (sum, { nodes, sleeps }) =>
      sum + (sleeps ? wakingCost(nodes.length, activity.wakeRate(nodes)) : nodes.length),
    0,
  );
}

/** Cuts a stage where the next cone of logic would wake the partition at other times, or overfill it. */
function cutByActivity(nodes: readonly Node[], activity: Activity): Node[][] {
  const cones: Node[][] = [];
  nodes.forEach((node, index) => {
    const last = cones[cones.length - 1];
    if (index > 0 && last.length < SLEEPER_SIZE && node.args.includes(nodes[index - 1])) last.push(node);
    else cones.push([node]);
  });
  const cost = (part: readonly Node[]): number => wakingCost(part.length, activity.wakeRate(part));
  const parts: Node[][] = [];
  for (const cone of cones) {
    const last = parts.at(-1);
    const joined = last && last.length < SLEEPER_SIZE ? [...last, ...cone] : undefined;
    if (last && joined && cost(joined) <= cost(last) + cost(cone) + 0.5) parts[parts.length - 1] = joined;
    else parts.push(cone);
  }
  return parts;
}

/** Puts each node in the last stage of its heat that still comes before its users. */
function inStages(order: readonly Node[], heats: Uint8Array, activity: Activity): Partition[] {
  const stageOf = new Int32Array(heats.length);
  const stages = new Map<number, Node[]>();
  for (const node of order.toReversed()) {
    const latest = stageOf[node.id];
    const stage = latest + ((heats[node.id] - (latest % HEATS) + HEATS) % HEATS);
    for (const arg of node.args) stageOf[arg.id] = Math.max(stageOf[arg.id], stage);
    addTo(stages, stage, node);
  }
  return [...stages]
    .sort(([a], [b]) => b - a)
    .flatMap(([stage, nodes]) => {
      const sleeps = stage % HEATS !== HOT;
      nodes.reverse();
      const parts = sleeps ? cutByActivity(nodes, activity) : inChunks(nodes, FUNCTION_SIZE);
      return parts.map((part) => ({ nodes: part, sleeps }));
    });
}

/** Without a measure of activity, all is straight-line code. */
export function partition(order: readonly Node[], nodeCount: number, activity?: Activity): Partition[] {
  if (!activity) return inChunks(order, FUNCTION_SIZE).map((nodes) => ({ nodes, sleeps: false }));
  const heats = new Uint8Array(nodeCount);
  const followArguments = (): void => {
    for (const { op, id, args } of order)
      if (op === 'kept' && !isLeaf(args[0])) heats[id] = heats[args[0].id];
  };
  for (const node of order) {
    const rate = activity.wakeRate([node]);
    heats[node.id] = rate >= HOT_RATE ? HOT : rate >= WARM_RATE ? WARM : COLD;
  }
  followArguments();
  for (const { nodes, sleeps } of inStages(order, heats, activity)) {
    if (!sleeps || wakingCost(nodes.length, activity.wakeRate(nodes)) < nodes.length) continue;
    for (const node of nodes) heats[node.id] = HOT;
  }
  followArguments();
  return inStages(order, heats, activity);
}
