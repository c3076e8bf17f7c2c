import type { Activity } from '../activity.ts';
import { isLeaf, type WordNode } from '../model/graph.ts';
import { FUNCTION_SIZE } from './fragments.ts';

/** Nodes that run together, in order. A row of partitions is in order too, so none feeds an earlier one. */
export interface Partition {
  readonly nodes: readonly WordNode[];
  /** Whether it runs only when an input has changed. */
  readonly isConditional: boolean;
}

const NEVER = 2 ** 31 - 1;

/** From this share of cycles on, watching for changes costs more than it saves. */
const HOT_RATE = 0.2;
export const WARM_RATE = 0.008;
const IDLE_PARTITION_SIZE = 40;
/** Up to this many idle nodes between two runs of busy ones cost less to run than to skip. */
const SHORT_BRIDGE = 8;
/** What waking costs, in operators: for each partition, and for each node in loads, comparisons and flags. */
const WAKING_COST = { partition: 16, node: 1.6 };
/** What it costs busy code to look whether a node that an idle partition reads has changed. */
const WATCHING_COST = 4;

/** The nodes that the roots need, without the leaves, in depth-first order. */
export function inDepthOrder(roots: readonly WordNode[], nodeCount: number): WordNode[] {
  const order: WordNode[] = [];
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

/** The estimated cost, in operators for each cycle. */
export function costOf(partitions: readonly Partition[], activity: Activity | undefined): number {
  if (!activity) return partitions.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const awaited = new Set(
    partitions.flatMap(({ nodes, isConditional }) =>
      isConditional ? nodes.flatMap(({ args }) => args) : [],
    ),
  );
  const busyCost = (nodes: readonly WordNode[]): number =>
    nodes.length + WATCHING_COST * nodes.filter((node) => awaited.has(node)).length;
  return partitions.reduce(
    (sum, { nodes, isConditional }) =>
      sum + (isConditional ? wakingCost(nodes.length, activity.wakeRate(nodes)) : busyCost(nodes)),
    0,
  );
}

/** Cuts a stage where the next cone of logic would wake the partition at other times, or overfill it. */
function cutByActivity(nodes: readonly WordNode[], activity: Activity): WordNode[][] {
  const cones: WordNode[][] = [];
  nodes.forEach((node, index) => {
    const last = cones[cones.length - 1];
    if (index > 0 && last.length < IDLE_PARTITION_SIZE && node.args.includes(nodes[index - 1]))
      last.push(node);
    else cones.push([node]);
  });
  const cost = (part: readonly WordNode[]): number => wakingCost(part.length, activity.wakeRate(part));
  const parts: WordNode[][] = [];
  for (const cone of cones) {
    const last = parts.at(-1);
    const joined = last && last.length < IDLE_PARTITION_SIZE ? [...last, ...cone] : undefined;
    if (last && joined && cost(joined) <= cost(last) + cost(cone) + 0.5) parts[parts.length - 1] = joined;
    else parts.push(cone);
  }
  return parts;
}

/**
 * Sorts nodes into as few stages as it can, the odd stages for those that are `chosen`. Each goes in the first
 * stage after its arguments, or later if that joins it to its first user.
 */
function alternate(order: readonly WordNode[], chosen: Uint8Array): WordNode[][] {
  const stageOf = new Int32Array(chosen.length);
  for (const { id, args } of order) {
    const earliest = args.reduce((latest, arg) => Math.max(latest, stageOf[arg.id]), 0);
    stageOf[id] = earliest + (earliest % 2 === chosen[id] ? 0 : 1);
  }
  const firstUse = new Int32Array(chosen.length).fill(NEVER);
  const stages: WordNode[][] = [];
  for (const node of order.toReversed()) {
    const used = firstUse[node.id];
    const stage = used !== NEVER && used % 2 === chosen[node.id] ? used : stageOf[node.id];
    for (const arg of node.args) firstUse[arg.id] = Math.min(firstUse[arg.id], stage);
    (stages[stage] ??= []).push(node);
  }
  return Array.from(stages, (nodes = []) => nodes.reverse());
}

/** The idle nodes, in stages after the first, that busy ones wait for; only where they are few. */
function shortBridges(order: readonly WordNode[], hot: Uint8Array): WordNode[] {
  const awaited = Uint8Array.from(hot);
  for (const { id, args } of order.toReversed()) if (awaited[id]) for (const arg of args) awaited[arg.id] = 1;
  const bridges = alternate(order, hot)
    .slice(1)
    .map((stage) => stage.filter(({ id }) => awaited[id] && !hot[id]));
  return bridges.filter((bridge) => bridge.length <= SHORT_BRIDGE).flat();
}

function straight(nodes: readonly WordNode[]): Partition[] {
  return inChunks(nodes, FUNCTION_SIZE).map((chunk) => ({ nodes: chunk, isConditional: false }));
}

/** Busy logic becomes straight-line code and the rest runs only when an input changes. Without a measure of activity, all is busy. */
export function partition(order: readonly WordNode[], nodeCount: number, activity?: Activity): Partition[] {
  if (!activity) return straight(order);
  const [hot, warm] = [new Uint8Array(nodeCount), new Uint8Array(nodeCount)];
  const markAs = (nodes: readonly WordNode[], marks = hot): void => {
    for (const { id } of nodes) marks[id] = 1;
    for (const { op, id, args } of order)
      if (op === 'kept' && !isLeaf(args[0])) marks[id] = marks[args[0].id];
  };
  const conditional = (stage: readonly WordNode[]): Partition[] =>
    alternate(stage, warm)
      .flatMap((nodes) => cutByActivity(nodes, activity))
      .map((nodes) => ({ nodes, isConditional: true }));
  const arranged = (): Partition[] =>
    alternate(order, hot).flatMap((stage, index) => (index % 2 === 1 ? straight(stage) : conditional(stage)));
  const wakesTooOften = ({ nodes, isConditional }: Partition): boolean =>
    isConditional && wakingCost(nodes.length, activity.wakeRate(nodes)) >= nodes.length;

  markAs(
    order.filter((node) => activity.wakeRate([node]) >= WARM_RATE),
    warm,
  );
  markAs(order.filter((node) => warm[node.id] && activity.wakeRate([node]) >= HOT_RATE));
  markAs(
    arranged()
      .filter(wakesTooOften)
      .flatMap(({ nodes }) => nodes),
  );
  markAs(shortBridges(order, hot));
  return arranged();
}
