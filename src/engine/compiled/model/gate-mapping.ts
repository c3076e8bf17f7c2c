import { Cuts } from './cuts.ts';
import { ALL_ROWS, flipped, Formulas, type GateOperator, INPUTS, TOO_LONG } from './formulas.ts';
import { inverseOf, type WordGraph, type WordNode } from './graph.ts';
import { rebuild } from './rebuild.ts';

// Technology mapping, for a processor: single-bit logic is covered with functions of up to four inputs, each written as
// its shortest formula, and each node is made true or inverted, whichever its readers can use. Cuts are chosen by area
// flow, and then by exact area (Mishchenko, Chatterjee and Brayton, 2007).
// A literal is twice a node's id, and 1 more for its inverse.

/** The cuts that a node keeps. The first is the node itself. */
const CUTS_PER_NODE = 5;
/** The most steps of the search by exact area, for each node. Long chains would take quadratic time. */
const EFFORT = 150;
/** What it costs to fetch an input, in operators. */
const INPUT_COST = 0.6;
/** The inverse of an input is mostly shared. */
const INVERSE_FLOW = 0.5;

/** A formula over a cut's inputs, of which those with a bit in `inverted` are taken inverted. */
interface Way {
  readonly inverted: number;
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

class GateMapping {
  private readonly formulas = new Formulas();
  private readonly ways = new Map<number, Way[]>();
  /** Over ids, with their flows as costs: `CUTS_PER_NODE` for each node, and then the candidates of the gate at hand. */
  private readonly cuts: Cuts;
  private readonly cutCounts: Uint8Array;
  /** Over literals: how each literal is made, and then one more, which is on trial. */
  private readonly choices: Cuts;
  private readonly trial: number;
  private effort: number;
  /** By literal. */
  private readonly isChosen: Uint8Array;
  private readonly flows: Float32Array;
  private readonly references: Int32Array;
  private readonly made: (WordNode | undefined)[];
  private readonly pending: number[] = [];

  constructor(
    private readonly graph: WordGraph,
    private readonly order: readonly WordNode[],
  ) {
    const { length } = graph.nodes;
    this.cuts = new Cuts(CUTS_PER_NODE * (length + CUTS_PER_NODE));
    this.cutCounts = new Uint8Array(length).fill(1);
    this.trial = 2 * length;
    this.choices = new Cuts(this.trial + 1);
    this.isChosen = new Uint8Array(2 * length);
    this.flows = new Float32Array(2 * length);
    this.references = new Int32Array(2 * length);
    this.made = new Array<WordNode | undefined>(2 * length);
    this.effort = EFFORT * order.length;
    for (let id = 0; id < length; id++) {
      this.cuts.setSingle(CUTS_PER_NODE * id, id, false, 0);
      this.chooseInversion(2 * id + 1);
      this.flows[2 * id + 1] = INVERSE_FLOW;
    }
  }

  run(roots: readonly WordNode[]): WordNode[] {
    const { order, references } = this;
    const readers = new Int32Array(this.graph.nodes.length);
    const nodes = order.filter((node) => literalOf(node) % 2 === 0);
    for (const { args } of nodes) for (const arg of args) readers[literalOf(arg) >> 1]++;
    const gates = nodes.filter(isGate);
    for (const gate of gates) this.findCuts(gate, readers[gate.id]);
    for (const node of nodes) {
      for (const literal of isGate(node) ? [] : node.args.map(literalOf))
        if (references[literal]++ === 0 && this.isChosen[literal]) this.refer(literal, 1);
    }
    for (const { id } of gates)
      for (let literal = 2 * id; literal <= 2 * id + 1; literal++)
        if (references[literal] > 0 && this.effort > 0) this.improve(literal);
    for (const node of nodes) {
      if (isGate(node)) {
        for (let literal = 2 * node.id; literal <= 2 * node.id + 1; literal++)
          if (references[literal] > 0) this.make(literal);
      } else if (node.op !== 'kept')
        this.made[2 * node.id] = rebuild(this.graph, node, (arg) => this.make(literalOf(arg)));
    }
    return roots.map((root) =>
      root.op === 'kept' ? { ...root, args: [this.make(literalOf(root.args[0]))] } : root,
    );
  }

  /** The ways to make a cut's function, or its inverse, that are not much longer than the shortest. */
  private waysOf(cut: number, phase: number): readonly Way[] {
    const wanted = this.cuts.tables[cut] ^ (phase * ALL_ROWS);
    return this.ways.get(wanted) ?? this.findWays(wanted, this.cuts.counts[cut]);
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

  private choose(choice: number, cut: number, { inverted, table, cost }: Way): void {
    const { choices, cuts } = this;
    for (let place = 0; place < cuts.counts[cut]; place++)
      choices.setInput(choice, place, 2 * cuts.input(cut, place) + ((inverted >> place) & 1));
    choices.counts[choice] = cuts.counts[cut];
    choices.tables[choice] = table;
    choices.costs[choice] = cost;
  }

  private chooseInversion(literal: number, choice = literal): void {
    this.choices.setSingle(choice, literal ^ 1, true, 1);
    this.isChosen[literal] = 1;
  }

  private findCuts({ id, op, args }: WordNode, readers: number): void {
    const { cuts, flows } = this;
    const first = CUTS_PER_NODE * this.cutCounts.length;
    const end = this.mergeCuts(first, op as GateOperator, literalOf(args[0]), literalOf(args[1]));
    const best = [this.chooseByFlow(2 * id, first, end), this.chooseByFlow(2 * id + 1, first, end)];
    const worse = best[0] > best[1] ? 0 : 1;
    if (best[worse] >= best[1 - worse] + 1) {
      best[worse] = best[1 - worse] + 1;
      this.chooseInversion(2 * id + worse);
    }
    for (let phase = 0; phase <= 1; phase++) flows[2 * id + phase] = best[phase] / Math.max(1, readers);
    this.cutCounts[id] = Math.min(CUTS_PER_NODE, 1 + end - first);
    for (let place = 1; place < this.cutCounts[id]; place++) {
      let least = first + place - 1;
      for (let cut = least + 1; cut < end; cut++) if (cuts.costs[cut] < cuts.costs[least]) least = cut;
      cuts.copy(CUTS_PER_NODE * id + place, least);
      cuts.copy(least, first + place - 1);
    }
  }

  /** Puts the different cuts of a gate over two literals from `first` on, and gives their end. */
  private mergeCuts(first: number, op: GateOperator, left: number, right: number): number {
    const { cuts, cutCounts } = this;
    let end = first;
    for (let a = CUTS_PER_NODE * (left >> 1), lastA = a + cutCounts[left >> 1]; a < lastA; a++) {
      for (let b = CUTS_PER_NODE * (right >> 1), lastB = b + cutCounts[right >> 1]; b < lastB; b++) {
        if (!cuts.uniteInputs(end, a, b)) continue;
        cuts.combine(end, op, a, (left % 2) * ALL_ROWS, b, (right % 2) * ALL_ROWS);
        cuts.costs[end] = Infinity;
        let same = first;
        while (!cuts.areSame(same, end)) same++;
        if (same === end) end++;
      }
    }
    return end;
  }

  private chooseByFlow(literal: number, first: number, end: number): number {
    const { cuts, flows } = this;
    let least = Infinity;
    for (let cut = first; cut < end; cut++) {
      const ways = this.waysOf(cut, literal % 2);
      for (let at = 0; at < ways.length; at++) {
        let flow = ways[at].cost;
        for (let place = 0; place < cuts.counts[cut]; place++)
          flow += flows[2 * cuts.input(cut, place) + ((ways[at].inverted >> place) & 1)];
        cuts.costs[cut] = Math.min(cuts.costs[cut], flow);
        if (flow >= least) continue;
        least = flow;
        this.choose(literal, cut, ways[at]);
        this.isChosen[literal] = 1;
      }
    }
    return least;
  }

  /** Adds or takes a reference to each input of a choice. Gives its cost, with all that comes into use or goes out of it. */
  private refer(first: number, change: 1 | -1): number {
    const { references, choices, pending } = this;
    let total = 0;
    for (let choice: number | undefined = first; choice !== undefined; choice = pending.pop()) {
      this.effort--;
      total += choices.costs[choice];
      for (let place = 0; place < choices.counts[choice]; place++) {
        const literal = choices.input(choice, place);
        references[literal] += change;
        const isFirstOrLast = references[literal] === (change > 0 ? 1 : 0);
        if (isFirstOrLast && this.isChosen[literal]) pending.push(literal);
      }
    }
    return total;
  }

  private improve(literal: number): void {
    const { choices, trial } = this;
    let least = this.refer(literal, -1);
    const first = CUTS_PER_NODE * (literal >> 1);
    for (let cut = first + 1; cut < first + this.cutCounts[literal >> 1]; cut++) {
      const ways = this.waysOf(cut, literal % 2);
      for (let at = 0; at < ways.length; at++) {
        if (ways[at].cost >= least) continue;
        this.choose(trial, cut, ways[at]);
        least = this.takeTrialIfBelow(least, literal);
      }
    }
    const isInverseMadeFromIt =
      choices.counts[literal ^ 1] === 1 && choices.input(literal ^ 1, 0) === literal;
    if (!isInverseMadeFromIt) {
      this.chooseInversion(literal, trial);
      this.takeTrialIfBelow(least, literal);
    }
    this.refer(literal, 1);
  }

  /** Gives the lesser cost. */
  private takeTrialIfBelow(least: number, literal: number): number {
    const cost = this.refer(this.trial, 1);
    this.refer(this.trial, -1);
    if (cost < least) this.choices.copy(literal, this.trial);
    return Math.min(cost, least);
  }

  private make(literal: number): WordNode {
    if (!this.isChosen[literal]) return this.made[literal] ?? this.graph.nodes[literal >> 1];
    return (this.made[literal] ??= this.build(literal, this.choices.tables[literal]));
  }

  /** A function of the inputs of a literal's choice. */
  private build(literal: number, table: number): WordNode {
    const { graph, choices } = this;
    if (table === 0 || table === ALL_ROWS) return table === 0 ? graph.zero : graph.one;
    const place = INPUTS.indexOf(table);
    if (place >= 0)
      return place < choices.counts[literal] ? this.make(choices.input(literal, place)) : graph.zero;
    const { op, a, b } = this.formulas.of(table);
    return b === undefined
      ? graph.not(this.build(literal, a))
      : graph[op](this.build(literal, a), this.build(literal, b));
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
