import { sameItems } from '../../../base/lists.ts';
import {
  ALL_ROWS,
  applied,
  exchanged,
  flipped,
  type Formula,
  Formulas,
  type GateOperator,
  INPUTS,
  TOO_LONG,
} from './formulas.ts';
import { inverseOf, type WordGraph, type WordNode } from './graph.ts';
import { rebuild } from './rebuild.ts';

// Technology mapping, for a processor: single-bit logic is covered with functions of up to four inputs, each written as
// its shortest formula, and each node is made true or inverted, whichever its readers can use. Cuts are chosen by area
// flow, and then by exact area (Mishchenko, Chatterjee and Brayton, 2007).

const MOST_CUTS = 4;
/** The most steps of the search by exact area, for each node. Long chains would take quadratic time. */
const EFFORT = 150;
/** What it costs to fetch an input, in operators. */
const INPUT_COST = 0.6;
/** The inverse of an input is mostly shared. */
const INVERSE_FLOW = 0.5;
/** Logic of over `least` nodes is mapped in windows of `size`, since all its cuts would take more memory than the circuit. */
const WINDOWS = { least: 4000, size: 1000 };

/** A node as a function of some nodes before it. */
interface Cut {
  readonly leaves: readonly number[];
  readonly table: number;
  flow: number;
}

/** A formula over a cut's leaves, of which those with a bit in `inverted` are taken inverted. */
interface Way {
  readonly inverted: number;
  readonly table: number;
  readonly cost: number;
}

/** How to make a literal: twice a node's id, and 1 more for its inverse. */
interface Choice {
  readonly literals: readonly number[];
  readonly table: number;
  readonly cost: number;
}

export function isGate({ op, args }: WordNode): boolean {
  return (op === 'and' || op === 'or' || op === 'xor') && args[0].width === 1 && args[1].width === 1;
}

function literalOf(node: WordNode): number {
  const inverse = node.width === 1 && inverseOf(node);
  return inverse ? 2 * inverse.id + 1 : 2 * node.id;
}

function choiceOf({ leaves }: Cut, { inverted, table, cost }: Way): Choice {
  return { literals: leaves.map((leaf, input) => 2 * leaf + ((inverted >> input) & 1)), table, cost };
}

function inversion(literal: number): Choice {
  return { literals: [literal ^ 1], table: INPUTS[0] ^ ALL_ROWS, cost: 1 };
}

/** The table of a cut over more leaves. */
function widened({ leaves, table }: Cut, all: readonly number[]): number {
  for (let input = leaves.length - 1; input >= 0; input--)
    for (let place = input; all[place] !== leaves[input]; place++) table = exchanged(table, place);
  return table;
}

function merged(op: GateOperator, a: Cut, b: Cut): Cut | undefined {
  const all: number[] = [];
  for (let left = 0, right = 0; left < a.leaves.length || right < b.leaves.length;) {
    const takesLeft =
      right === b.leaves.length || (left < a.leaves.length && a.leaves[left] <= b.leaves[right]);
    const leaf = takesLeft ? a.leaves[left++] : b.leaves[right++];
    if (leaf !== all.at(-1) && all.push(leaf) > INPUTS.length) return undefined;
  }

  let table = applied(op, widened(a, all), widened(b, all));
  for (let input = all.length - 1; input >= 0; input--) {
    if (flipped(table, input) !== table) continue;
    for (let place = input; place < all.length - 1; place++) table = exchanged(table, place);
    all.splice(input, 1);
  }
  return { leaves: all, table, flow: Infinity };
}

class GateMapping {
  private readonly formulas = new Formulas();
  private readonly ways = new Map<number, Way[]>();
  private readonly cuts = new Map<number, Cut[]>();
  private effort: number;
  /** By literal. */
  private readonly choices: (Choice | undefined)[];
  private readonly flows: Float32Array;
  private readonly references: Int32Array;
  private readonly made: (WordNode | undefined)[];
  /** By id: how many nodes read it, the place of the last, and whether it is at hand inverted as an input. */
  private readonly readers: Int32Array;
  private readonly lastReader: Int32Array;
  private readonly phases: Uint8Array;

  constructor(
    private readonly graph: WordGraph,
    private readonly order: readonly WordNode[],
  ) {
    const length = 2 * graph.nodes.length;
    this.flows = new Float32Array(length).map((_, literal) => (literal % 2) * INVERSE_FLOW);
    this.references = new Int32Array(length);
    [this.choices, this.made] = [Array.from({ length }), Array.from({ length })];
    [this.readers, this.lastReader] = [new Int32Array(length / 2), new Int32Array(length / 2)];
    this.phases = new Uint8Array(length / 2);
    this.effort = EFFORT * order.length;
  }

  run(roots: readonly WordNode[]): WordNode[] {
    const { readers, lastReader } = this;
    const nodes = this.order.filter((node) => literalOf(node) % 2 === 0);
    nodes.forEach(({ args }, place) => {
      for (const arg of args) {
        readers[literalOf(arg) >> 1]++;
        lastReader[literalOf(arg) >> 1] = place;
      }
    });
    const size = nodes.length > WINDOWS.least ? WINDOWS.size : nodes.length;
    for (let start = 0; start < nodes.length; start += size)
      this.mapWindow(nodes.slice(start, start + size), start + size);
    return roots.map((root) =>
      root.op === 'kept' ? { ...root, args: [this.make(literalOf(root.args[0]))] } : root,
    );
  }

  /** To later windows, which begin at the place `end`, its nodes are inputs. */
  private mapWindow(nodes: readonly WordNode[], end: number): void {
    const { choices, references, flows, phases } = this;
    const gates = nodes.filter(isGate);
    for (const gate of gates) this.findCuts(gate, this.readers[gate.id]);
    const outputs = gates
      .filter(({ id }) => this.lastReader[id] >= end)
      .map(({ id }) => 2 * id + Number(flows[2 * id + 1] < flows[2 * id]));
    const operands = nodes.flatMap((node) => (isGate(node) ? [] : node.args.map(literalOf)));
    this.refer({ literals: [...operands, ...outputs], table: 0, cost: 0 }, 1);
    for (const { id } of gates)
      for (const literal of [2 * id, 2 * id + 1])
        if (references[literal] > 0 && this.effort > 0) this.improve(literal);
    for (const node of nodes) {
      if (!isGate(node) && node.op !== 'kept')
        this.made[2 * node.id] = rebuild(this.graph, node, (arg) => this.make(literalOf(arg)));
      for (const literal of [2 * node.id, 2 * node.id + 1])
        if (references[literal] > 0 && choices[literal]) this.make(literal);
    }
    for (const literal of outputs) {
      phases[literal >> 1] = literal % 2;
      [flows[literal], flows[literal ^ 1]] = [0, INVERSE_FLOW];
    }
    for (const { id } of gates) choices[2 * id] = choices[2 * id + 1] = undefined;
    this.cuts.clear();
  }

  private choiceFor(literal: number): Choice | undefined {
    return (
      this.choices[literal] ?? (literal % 2 === this.phases[literal >> 1] ? undefined : inversion(literal))
    );
  }

  /** The ways to make a function of a cut's leaves that are not much longer than the shortest. */
  private waysOf({ leaves, table: positive }: Cut, phase: number): readonly Way[] {
    const wanted = phase === 1 ? positive ^ ALL_ROWS : positive;
    return this.ways.get(wanted) ?? this.findWays(wanted, leaves.length);
  }

  private findWays(wanted: number, inputs: number): Way[] {
    const { sizes } = this.formulas;
    const tables = [wanted];
    for (let input = 0; input < inputs; input++)
      for (let at = 0; at < 1 << input; at++) tables.push(flipped(tables[at], input));
    const most = Math.min(TOO_LONG - 1, ...tables.map((table) => sizes[table] + 1));
    const ways = tables.flatMap((table, inverted) =>
      sizes[table] > most
        ? []
        : [{ inverted, table, cost: sizes[table] + INPUT_COST * Math.max(0, inputs - 1) }],
    );
    this.ways.set(wanted, ways);
    return ways;
  }

  private cutsOf(arg: WordNode): readonly Cut[] {
    const literal = literalOf(arg);
    const cuts = [
      { leaves: [literal >> 1], table: INPUTS[0], flow: 0 },
      ...(this.cuts.get(literal >> 1) ?? []),
    ];
    return literal % 2 === 0
      ? cuts
      : cuts.map(({ leaves, table }) => ({ leaves, table: table ^ ALL_ROWS, flow: 0 }));
  }

  private findCuts({ id, op, args }: WordNode, readers: number): void {
    const { flows, choices } = this;
    const cuts: Cut[] = [];
    const right = this.cutsOf(args[1]);
    for (const a of this.cutsOf(args[0])) {
      for (const b of right) {
        const cut = merged(op as GateOperator, a, b);
        if (cut && !cuts.some(({ table, leaves }) => table === cut.table && sameItems(leaves, cut.leaves)))
          cuts.push(cut);
      }
    }
    const best = [0, 1].map((phase) => this.chooseByFlow(2 * id + phase, cuts));
    const worse = best[0] > best[1] ? 0 : 1;
    if (best[worse] >= best[1 - worse] + 1) {
      best[worse] = best[1 - worse] + 1;
      choices[2 * id + worse] = inversion(2 * id + worse);
    }
    for (const phase of [0, 1]) flows[2 * id + phase] = best[phase] / Math.max(1, readers);
    this.cuts.set(id, cuts.sort((a, b) => a.flow - b.flow).slice(0, MOST_CUTS));
  }

  private chooseByFlow(literal: number, cuts: readonly Cut[]): number {
    let least = Infinity;
    for (const cut of cuts) {
      const { leaves } = cut;
      for (const way of this.waysOf(cut, literal % 2)) {
        let flow = way.cost;
        for (let input = 0; input < leaves.length; input++)
          flow += this.flows[2 * leaves[input] + ((way.inverted >> input) & 1)];
        cut.flow = Math.min(cut.flow, flow);
        if (flow >= least) continue;
        least = flow;
        this.choices[literal] = choiceOf(cut, way);
      }
    }
    return least;
  }

  /** Adds or takes a reference to each input of a choice. Gives its cost, with all that comes into use or goes out of it. */
  private refer(first: Choice, change: 1 | -1): number {
    const { references } = this;
    let total = 0;
    for (const pending = [first]; pending.length > 0; this.effort--) {
      const { literals, cost } = pending.pop() as Choice;
      total += cost;
      for (let input = 0; input < literals.length; input++) {
        const literal = literals[input];
        references[literal] += change;
        const isFirstOrLast = references[literal] === (change > 0 ? 1 : 0);
        const choice = isFirstOrLast && this.choiceFor(literal);
        if (choice) pending.push(choice);
      }
    }
    return total;
  }

  private improve(literal: number): void {
    let best = this.choices[literal] as Choice;
    let least = this.refer(best, -1);
    const consider = (choice: Choice): void => {
      const cost = this.refer(choice, 1);
      this.refer(choice, -1);
      if (cost < least) [best, least] = [choice, cost];
    };
    for (const cut of this.cuts.get(literal >> 1) ?? [])
      for (const way of this.waysOf(cut, literal % 2)) if (way.cost < least) consider(choiceOf(cut, way));
    if (!this.choices[literal ^ 1]?.literals.includes(literal)) consider(inversion(literal));
    this.refer((this.choices[literal] = best), 1);
  }

  private make(literal: number): WordNode {
    const { graph } = this;
    const choice = this.choiceFor(literal);
    if (!choice || this.made[literal]) return this.made[literal] ?? graph.nodes[literal >> 1];
    const build = (table: number): WordNode => {
      if (table === 0 || table === ALL_ROWS) return table === 0 ? graph.zero : graph.one;
      if (INPUTS.includes(table)) {
        const input = choice.literals.at(INPUTS.indexOf(table));
        return input === undefined ? graph.zero : this.make(input);
      }
      const { op, a, b } = this.formulas.formulas.get(table) as Formula;
      return b === undefined ? graph.not(build(a)) : graph[op](build(a), build(b));
    };
    return (this.made[literal] ??= build(choice.table));
  }
}

/** Stand-ins for kept nodes, with their ids and values, that need fewer operators. `order` is all that they need, in order. */
export function mapGates(
  graph: WordGraph,
  roots: readonly WordNode[],
  order: readonly WordNode[],
): WordNode[] {
  return new GateMapping(graph, order).run(roots);
}
