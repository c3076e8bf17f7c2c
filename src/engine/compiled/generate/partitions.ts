import type { Activity } from '../activity.ts';
import { isLeaf, type Node } from '../model/graph.ts';
import { FUNCTION_SIZE } from './steps.ts';

/** Nodes that run together, in order. A row of partitions is in order too, so none feeds an earlier one. */
export interface Partition {
  readonly nodes: readonly Node[];
  /** Whether it runs only when an input has changed. */
  readonly sleeps: boolean;
}

const NEVER = 2 ** 31 - 1;

/** From this share of cycles on, watching for changes costs more than it saves. */
const HOT_RATE = 0.2;
export const WARM_RATE = 0.008;
const SLEEPER_SIZE = 40;
/** So few idle nodes between two stretches of busy ones cost less to run than to skip. */
const SHORT_BRIDGE = 8;
/** What waking costs, in operators: for each partition, and for each node in loads, comparisons and flags. */
const WAKING_COST = { partition: 16, node: 1.6 };
/** What it costs busy code to look whether a node that a sleeper reads has changed. */
const WATCHING_COST = 4;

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
  const awaited = new Set(
    partitions.flatMap(({ nodes, sleeps }) => (sleeps ? nodes.flatMap(({ args }) => args) : [])),
  );
  const busyCost = (nodes: readonly Node[]): number =>
    nodes.length + WATCHING_COST * nodes.filter((node) => awaited.has(node)).length;
  return partitions.reduce(
    (sum, { nodes, sleeps }) =>
      sum + (sleeps ? wakingCost(nodes.length, activity.wakeRate(nodes)) : busyCost(nodes)),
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

/**
 * Sorts nodes into as few stages as it can, the odd stages for those that are `chosen`. Each goes in the first
 * stage after its arguments, or later if that joins it to its first user.
 */
function alternate(order: readonly Node[], chosen: Uint8Array): Node[][] {
  const stageOf = new Int32Array(chosen.length);
  for (const { id, args } of order) {
    const earliest = args.reduce((latest, arg) => Math.max(latest, stageOf[arg.id]), 0);
    stageOf[id] = earliest + (earliest % 2 === chosen[id] ? 0 : 1);
  }
  const firstUse = new Int32Array(chosen.length).fill(NEVER);
  const stages: Node[][] = [];
  for (const node of order.toReversed()) {
    const used = firstUse[node.id];
    const stage = used !== NEVER && used % 2 === chosen[node.id] ? used : stageOf[node.id];
    for (const arg of node.args) firstUse[arg.id] = Math.min(firstUse[arg.id], stage);
    (stages[stage] ??= []).push(node);
  }
  return Array.from(stages, (nodes = []) => nodes.reverse());
}

/** The idle nodes, in stages after the first, that busy ones wait for; only where they are few. */
function shortBridges(order: readonly Node[], hot: Uint8Array): Node[] {
  const awaited = Uint8Array.from(hot);
  for (const { id, args } of order.toReversed()) if (awaited[id]) for (const arg of args) awaited[arg.id] = 1;
  const bridges = alternate(order, hot)
    .slice(1)
    .map((stage) => stage.filter(({ id }) => awaited[id] && !hot[id]));
  return bridges.filter((bridge) => bridge.length <= SHORT_BRIDGE).flat();
}

function straight(nodes: readonly Node[]): Partition[] {
  return inChunks(nodes, FUNCTION_SIZE).map((chunk) => ({ nodes: chunk, sleeps: false }));
}

/** Busy logic becomes straight-line code and the rest sleeps. Without a measure of activity, all is busy. */
export function partition(order: readonly Node[], nodeCount: number, activity?: Activity): Partition[] {
  if (!activity) return straight(order);
  const [hot, warm] = [new Uint8Array(nodeCount), new Uint8Array(nodeCount)];
  const heat = (nodes: readonly Node[], heats = hot): void => {
    for (const { id } of nodes) heats[id] = 1;
    for (const { op, id, args } of order)
      if (op === 'kept' && !isLeaf(args[0])) heats[id] = heats[args[0].id];
  };
  const asleep = (stage: readonly Node[]): Partition[] =>
    alternate(stage, warm)
      .flatMap((nodes) => cutByActivity(nodes, activity))
      .map((nodes) => ({ nodes, sleeps: true }));
  const arranged = (): Partition[] =>
    alternate(order, hot).flatMap((stage, index) => (index % 2 === 1 ? straight(stage) : asleep(stage)));
  const isRestless = ({ nodes, sleeps }: Partition): boolean =>
    sleeps && wakingCost(nodes.length, activity.wakeRate(nodes)) >= nodes.length;

  heat(
    order.filter((node) => activity.wakeRate([node]) >= WARM_RATE),
    warm,
  );
  heat(order.filter((node) => warm[node.id] && activity.wakeRate([node]) >= HOT_RATE));
  heat(
    arranged()
      .filter(isRestless)
      .flatMap(({ nodes }) => nodes),
  );
  heat(shortBridges(order, hot));
  return arranged();
}
