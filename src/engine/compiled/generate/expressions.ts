import type { WordNode } from '../model/graph.ts';
import type { Code } from '../wasm/code.ts';
import { typeFor, type ValueType } from '../wasm/instructions.ts';
import { type Lookup, lookupOf } from './lookups.ts';
import { emitOperator } from './operators.ts';

/** Where the words that cross a partition's boundary are. */
export interface Boundary {
  /** Pushes a node that the partition does not work out. */
  fetch(node: WordNode): void;
  isOutput(node: WordNode): boolean;
  /** An address whose contents do not matter. */
  readonly scratch?: number;
  /** Stores a node that is read outside the partition; `push` puts it on the stack, once. */
  storeOutput(node: WordNode, push: () => void): void;
  /** The address of a table of the addresses of constants and nodes that `fetch` knows. */
  readonly tableOf?: (nodes: readonly WordNode[]) => number;
  /** Whether a jump on this bit beats working out both arms, which have this many nodes. */
  isWorthBranch(condition: WordNode, size: number): boolean;
}

/** The whole partition, or one arm of a choice: what only that arm needs is worked out inside it. */
interface BranchScope {
  readonly outer: BranchScope | undefined;
  readonly depth: number;
  /** Of an arm: the nodes that are used more than once, last first. */
  readonly shared: WordNode[];
  size: number;
}

interface NodeUse {
  scope: BranchScope | undefined;
  count: number;
  /** How many loads its expression has made since the last store. */
  loads: number;
  arms: readonly [BranchScope, BranchScope] | undefined;
  local: number | undefined;
  lookup: Lookup | undefined;
}

/**
 * V8 keeps loads in order but puts off the operators until a store needs them, and so runs out of registers. A store
 * that nobody reads, whenever this many loads are waiting, spares most of the spills.
 */
const MOST_LOADS = { single: 12, shared: 4 };
const LEAST_PINNED_PARTITION = 100;
/** V8 loads a word anew each time, so the last few are kept. More would not fit the registers. */
const RECENT_LOADS = 10;

function commonScope(a: BranchScope, b: BranchScope): BranchScope {
  while (a !== b) {
    if (a.depth > b.depth) a = a.outer as BranchScope;
    else b = b.outer as BranchScope;
  }
  return a;
}

/** The code for one partition. */
class Expressions {
  /** By id. */
  private readonly uses = new Map<number, NodeUse>();
  private readonly scopes: BranchScope[] = [];
  /** A pair for each of the last loads: the node's id and its local. */
  private recent: number[] = [];
  private readonly pushArgument = (arg: WordNode, type: ValueType): void => this.push(arg, type);

  constructor(
    private readonly code: Code,
    private readonly boundary: Boundary,
  ) {}

  emit(nodes: readonly WordNode[]): void {
    const whole = this.findScopes(nodes);
    const scratch = nodes.length >= LEAST_PINNED_PARTITION ? this.boundary.scratch : undefined;
    nodes.forEach((node) => this.emitNode(node, whole, scratch));
  }

  private emitNode(node: WordNode, whole: BranchScope, scratch: number | undefined): void {
    const { code, boundary } = this;
    const use = this.useOf(node);
    const isOutput = boundary.isOutput(node);
    if (!isOutput && use.scope !== whole) return;
    const { args } = node;
    for (let at = 0; at < args.length; at++)
      if (args[at].value === undefined) use.loads += this.uses.get(args[at].id)?.loads ?? 1;
    const isHeavy = use.loads >= (use.count > 1 ? MOST_LOADS.shared : MOST_LOADS.single);
    if (isOutput) boundary.storeOutput(node, () => this.pushToStore(node));
    else if (isHeavy && scratch !== undefined)
      code.store(scratch, () => this.pushToStore(node), typeFor(node.width));
    else if (use.count > 1) this.share(node);
  }

  private pushToStore(node: WordNode): void {
    const use = this.useOf(node);
    this.compute(node);
    use.loads = 1;
    if (use.count > 0) this.code.tee((use.local = this.code.local(typeFor(node.width))));
  }

  private useOf(node: WordNode): NodeUse {
    return this.uses.get(node.id) as NodeUse;
  }

  private findScopes(nodes: readonly WordNode[]): BranchScope {
    const whole = this.openScope();
    nodes.forEach(({ id }) =>
      this.uses.set(id, {
        scope: undefined,
        count: 0,
        arms: undefined,
        local: undefined,
        loads: 0,
        lookup: undefined,
      }),
    );
    nodes.toReversed().forEach((node) => this.placeInScope(node, whole));
    for (const scope of this.scopes.toReversed()) if (scope.outer) scope.outer.size += scope.size;
    return whole;
  }

  private openScope(outer?: BranchScope): BranchScope {
    const scope = { outer, depth: outer ? outer.depth + 1 : 0, shared: [], size: 0 };
    this.scopes.push(scope);
    return scope;
  }

  /** Its readers must have been placed. */
  private placeInScope(node: WordNode, whole: BranchScope): void {
    const use = this.useOf(node);
    const isOutput = this.boundary.isOutput(node);
    if (!isOutput && use.count === 0) return;
    const scope = isOutput ? whole : (use.scope ?? whole);
    scope.size++;
    if (use.count > 1 && scope !== whole) scope.shared.push(node);
    if (node.op === 'select' && this.boundary.tableOf)
      use.lookup = lookupOf(node, ({ id }) => this.uses.has(id));
    if (node.op === 'select' && !use.lookup) use.arms = [this.openScope(scope), this.openScope(scope)];
    const args = use.lookup?.index ?? node.args;
    for (let index = 0; index < args.length; index++) {
      const argUse = this.uses.get(args[index].id);
      if (!argUse) continue;
      const needed = index > 0 && use.arms ? use.arms[index - 1] : scope;
      argUse.scope = commonScope(argUse.scope ?? needed, needed);
      argUse.count++;
    }
  }

  private share(node: WordNode): void {
    this.compute(node);
    this.useOf(node).local = this.code.hold(typeFor(node.width));
  }

  private push(node: WordNode, type: ValueType): void {
    const { code } = this;
    if (node.value !== undefined) return void code.constant(type, node.value);
    const use = this.uses.get(node.id);
    if (!use) this.fetch(node);
    else if (use.local === undefined) this.compute(node);
    else code.get(use.local);
    code.convert(typeFor(node.width), type);
  }

  private compute(node: WordNode): void {
    if (node.op === 'select') this.select(node, typeFor(node.width));
    else emitOperator(this.code, node, this.pushArgument);
  }

  private lookUp({ index, entries }: Lookup, type: ValueType): void {
    const { code } = this;
    index.forEach((bit, place) => {
      this.push(bit, 'i32');
      if (place > 0) code.i32(place).op('i32.shl').op('i32.or');
    });
    if (index.length === 1) {
      const [value, last] = [code.hold('i32'), entries.length - 1];
      code.get(value).i32(last).get(value).i32(last).op('i32.lt_u').op('select');
    }
    code
      .i32(2)
      .op('i32.shl')
      .access('i32', 'load', this.boundary.tableOf?.(entries) as number)
      .access(type, 'load', 0);
  }

  private fetch(node: WordNode): void {
    const { code, recent } = this;
    for (let at = 0; at < recent.length; at += 2)
      if (recent[at] === node.id) return void code.get(recent[at + 1]);
    this.boundary.fetch(node);
    const local = code.local(typeFor(node.width));
    code.tee(local);
    if (recent.push(node.id, local) > 2 * RECENT_LOADS) recent.splice(0, 2);
  }

  private select(node: WordNode, type: ValueType): void {
    const { lookup } = this.useOf(node);
    if (lookup) return this.lookUp(lookup, type);
    const [condition, ...choices] = node.args;
    const arms = this.useOf(node).arms ?? [];
    const [then, otherwise] = arms.map(({ shared }, index) => () => {
      for (const inner of shared.reverse()) this.share(inner);
      this.push(choices[index], type);
    });
    const size = arms.reduce((sum, arm) => sum + arm.size, 0);
    if (this.boundary.isWorthBranch(condition, size)) {
      this.push(condition, 'i32');
      const { recent } = this;
      const apart = (arm: () => void) => (): void => {
        this.recent = [...recent];
        arm();
      };
      this.code.when(apart(then), apart(otherwise), type);
      this.recent = recent;
    } else {
      then();
      otherwise();
      this.push(condition, 'i32');
      this.code.op('select');
    }
  }
}

/** Works out `nodes`, which are in order, and stores those that are read outside. */
export function emitNodes(code: Code, nodes: readonly WordNode[], boundary: Boundary): void {
  new Expressions(code, boundary).emit(nodes);
}
