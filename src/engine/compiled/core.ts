import type { Activity } from './activity.ts';
import type { ClockBatch } from './clocks.ts';
import { NEEDS_ROUND, ControlBlock, JOURNAL_ENTRY_BYTES } from './generate/control.ts';
import { costOf, inDepthOrder, partition } from './generate/partitions.ts';
import { type Alert, type Plan, Program } from './generate/program.ts';
import type { WasmHeap } from './heap.ts';
import { isGate, mapGates } from './model/gate-mapping.ts';
import type { WordNode } from './model/graph.ts';
import type { Model } from './model/model.ts';
import { storageInputs } from './model/storage-inputs.ts';
import { orBailOut } from './bailout.ts';
import { NodeProbe } from './probe.ts';
import { planStride, type StridePlan } from './stride/plan.ts';
import type { Rhythm } from './stride/motions.ts';
import { isSameRhythm } from './stride/rhythm.ts';
import type { WasmModule } from './wasm/module.ts';

/** Compiling anew takes time, so a new plan must promise at most this share of the old one's cost. */
const WORTHWHILE_COST = 0.85;

/** Since the last set of samples, a new plan must have been able to save this many operators for each node. */
const WORTHWHILE_SAVING = 10_000;
/** Mapping gates anew takes about as long as it saves in this many instants. */
const INSTANTS_WORTH_MAPPING = 2 ** 21;

/** In operators: what a cycle costs beside its logic. */
const CYCLE_OVERHEAD = 30;

/** How many single gates make it worth mapping them anew. More would hold up the run for seconds. */
const GATES = { least: 100, most: 30_000, share: 0.7 };

interface Installed<Item> {
  readonly program: Program;
  readonly plan: Plan;
  readonly alerts: readonly Item[];
  /** In operators. */
  readonly instantCost: number;
  readonly evaluate: () => void;
  readonly finish: () => void;
  readonly interleave: (instants: number) => number;
  readonly stride: (instants: number) => number;
  readonly runs: readonly ((edges: number) => number)[];
}

/** A model with the program that runs it now. It knows edges and rounds, and nothing of time or nets. */
export class Core<Item extends Alert> {
  readonly control: ControlBlock;
  readonly probe: NodeProbe;
  private readonly heap: WasmHeap;
  private readonly undoStart: number;
  private readonly programStart: number;
  private standIns = new Map<WordNode, WordNode>();
  private rhythm: Rhythm | undefined;
  private current!: Installed<Item>;
  /** The instants that the main program has taken edge by edge: in all, and since the last set of samples. */
  private readonly stepped = { all: 0, lately: 0 };
  private hasConsideredMapping = false;

  /** With a `thresholdScale` below 1 it compiles anew sooner, as tests need. */
  constructor(
    private readonly model: Model,
    private readonly thresholdScale: number,
  ) {
    this.heap = model.heap;
    this.control = new ControlBlock(model);
    this.probe = new NodeProbe(model);
    this.undoStart = this.heap.allocate(model.stateRange[1] - model.stateRange[0]);
    this.programStart = this.heap.top;
  }

  get isInstalled(): boolean {
    return this.current !== undefined;
  }

  get status(): number {
    return this.heap.get(this.control.status);
  }

  set status(bits: number) {
    this.heap.set(this.control.status, bits);
  }

  /** Compiles a program with these alerts, and brings its logic up to date. The state must be settled. */
  install(
    alerts: readonly Item[],
    plan = this.planFor(alerts, this.current?.plan.activity, this.strideFor(alerts, this.rhythm)),
  ): void {
    const { heap, model } = this;
    heap.range(this.programStart, heap.top).fill(0);
    heap.top = this.programStart;
    const program = new Program(model, this.control, plan, alerts);
    const exports = orBailOut(() => program.module.instantiate(heap.memory));
    this.current = {
      program,
      plan,
      alerts,
      instantCost: (CYCLE_OVERHEAD + costOf(plan.partitions, plan.activity)) / 2,
      evaluate: exports.evaluate as () => void,
      finish: exports.finish as () => void,
      interleave: exports.interleave as (instants: number) => number,
      stride: exports.stride as (instants: number) => number,
      runs: model.clocks.map((_, index) => exports[`run${index}`] as (edges: number) => number),
    };
    program.slots.fillTables();
    this.evaluateAll();
    this.status = 0;
  }

  /** Changes to a plan for this activity, if that pays. */
  retune(activity: Activity): void {
    const { alerts, plan: old } = this.current;
    const cycles = Math.max(1, this.stepped.lately / 2);
    this.stepped.lately = 0;
    const oldCost = costOf(old.partitions, activity);
    const leastSaving = (this.thresholdScale * WORTHWHILE_SAVING * this.probe.nodeCount) / cycles;
    const mostCost = Math.min(WORTHWHILE_COST * oldCost, oldCost - (old.activity ? leastSaving : 0));
    if (mostCost <= 0) return;
    const plan = this.planFor(alerts, activity, old.stride);
    if (costOf(plan.partitions, activity) < mostCost) this.install(alerts, plan);
  }

  /** For a busy circuit. It maps the gates once, when the run has proved to be long enough to repay that. */
  considerMapping(instantsAhead: number): void {
    const isLong = Math.max(this.stepped.all, instantsAhead) >= this.thresholdScale * INSTANTS_WORTH_MAPPING;
    if (this.hasConsideredMapping || !isLong) return;
    this.hasConsideredMapping = true;
    this.remapGates();
  }

  /** Changes to a plan with fewer operators, if the circuit is mostly single gates and all of it runs in every cycle. */
  private remapGates(): void {
    const { alerts, plan: old } = this.current;
    const order = old.partitions.flatMap(({ nodes }) => nodes);
    const gates = order.filter(isGate).length;
    const isMostlyGates = gates >= Math.max(GATES.least, GATES.share * order.length);
    if (old.activity || old.stride || !isMostlyGates || gates > GATES.most) return;
    const roots = order.filter(({ op }) => op === 'kept');
    const standIns = mapGates(this.model.graph, roots, order);
    this.standIns = new Map(roots.map((root, index) => [root, standIns[index]]));
    this.install(alerts);
  }

  /**
   * Changes to a plan with strides in the first of these rhythms that has any, or else to one without.
   * `soFar` tunes it if nothing has yet.
   */
  learn(rhythms: Iterable<Rhythm>, soFar: Activity | undefined): void {
    const { alerts, plan } = this.current;
    let stride: StridePlan | undefined;
    for (const rhythm of rhythms) {
      if (plan.stride && isSameRhythm(plan.stride.rhythm, rhythm)) return;
      stride = this.strideFor(alerts, rhythm);
      if (stride) break;
    }
    this.rhythm = stride?.rhythm;
    if (stride || plan.stride) this.install(alerts, this.planFor(alerts, plan.activity ?? soFar, stride));
  }

  get isTuned(): boolean {
    return this.current.plan.activity !== undefined;
  }

  get instantCost(): number {
    return this.current.instantCost;
  }

  get stride(): StridePlan | undefined {
    return this.current.plan.stride;
  }

  /** By their places in `Model.clocks`. */
  get usedClocks(): number[] {
    return [...this.current.program.runs.keys()];
  }

  /** What strides have cost since the last call, in instants: those taken edge by edge, and the leaps' work in the same unit. */
  takeCosts(): { stepped: number; leaps: number } {
    const { heap, control } = this;
    const stepped = heap.get(control.stepped);
    const work = heap.get(control.work) + heap.get(control.work + 4) * 2 ** 32;
    for (const address of [control.stepped, control.work, control.work + 4]) heap.set(address, 0);
    this.countSteps(stepped);
    return { stepped, leaps: work / this.current.instantCost };
  }

  get module(): WasmModule {
    return this.current.program.module;
  }

  /** A node of an installed alert, of up to 32 bits. */
  wordOf(node: WordNode): number {
    return node.value === undefined
      ? this.heap.get(this.current.program.slots.addressOf(node))
      : Number(node.value);
  }

  /** One bit of any node. */
  bitOf(node: WordNode, index: number): number {
    if (index >= node.width) return 0;
    if (node.value !== undefined) return Number((node.value >> BigInt(index)) & 1n);
    return this.heap.bit(this.addressOf(node), index);
  }

  /** Where the present value of any node but a constant is. */
  addressOf(node: WordNode): number {
    if (node.op === 'state') return node.detail;
    return node.op === 'kept' ? this.current.program.slots.addressOf(node) : this.probe.find(node);
  }

  /** Clears and returns the raised alerts of this grain. */
  takeAlerts(grain: Alert['grain']): Item[] {
    const { heap } = this;
    const { alerts, program } = this.current;
    const raised: Item[] = [];
    for (let first = 0; first < alerts.length; first += 32) {
      const address = program.alertWords + first / 8;
      for (let bits = heap.get(address) | 0; bits !== 0; bits &= bits - 1) {
        const alert = alerts[first + 31 - Math.clz32(bits & -bits)];
        if (alert.grain !== grain) continue;
        heap.set(address, heap.get(address) & ~(bits & -bits));
        raised.push(alert);
      }
    }
    return raised;
  }

  /** Begins an instant in which JavaScript has changed the state. */
  evaluateAll(): void {
    const { heap } = this;
    const { everything } = this.current.program;
    for (let at = 0; at < everything.length; at++)
      heap.set(everything[at].address, heap.get(everything[at].address) | everything[at].mask);
    this.status |= NEEDS_ROUND;
    this.probe.expire();
    this.current.evaluate();
  }

  finish(): void {
    this.probe.expire();
    this.current.finish();
  }

  /** Gives the number of instants that it began. */
  run({ clock, stride, instants }: ClockBatch): number {
    const { current } = this;
    this.probe.expire();
    const run = stride ? current.stride : clock === undefined ? current.interleave : current.runs[clock];
    const begun = instants - run(instants);
    if (!stride) this.countSteps(begun);
    return begun;
  }

  /** Saves a settled state as the checkpoint for `undo`. */
  mark(): void {
    const { mayUndo, journal } = this.control;
    if (!mayUndo) return;
    const [start, end] = this.model.stateRange;
    this.heap.words.copyWithin(this.undoStart >>> 2, start >>> 2, end >>> 2);
    if (journal) this.heap.set(journal.cursor, journal.start);
  }

  /** Goes back to the checkpoint, and drops the samples since. */
  undo(alsoPutBack?: () => void): void {
    const { heap, control } = this;
    const { mayUndo, journal } = control;
    if (!mayUndo) throw new Error('This circuit keeps no checkpoint to go back to.');
    const [start, end] = this.model.stateRange;
    for (let entry = journal ? heap.get(journal.cursor) : 0; journal && entry > journal.start;) {
      entry -= JOURNAL_ENTRY_BYTES;
      heap.words.set(heap.range(entry + 8, entry + 16), heap.get(entry) >>> 2);
    }
    // An entry of the journal may reach past its memory's end, so the state goes back after it.
    heap.words.set(heap.range(this.undoStart, this.undoStart + end - start), start >>> 2);
    alsoPutBack?.();
    for (const { cursor, start } of control.samples.values()) heap.set(cursor, start);
    this.reset();
    this.evaluateAll();
    this.finish();
    this.status = 0;
    this.mark();
  }

  /** Forgets an instant that was left unfinished, and the edges that it had yet to take. */
  reset(): void {
    this.heap.set(this.control.rounds, 0);
    this.status = 0;
    this.probe.expire();
    this.heap.range(this.programStart, this.heap.top).fill(0);
    if (this.isInstalled) this.current.program.slots.fillTables();
  }

  private countSteps(instants: number): void {
    this.stepped.all += instants;
    this.stepped.lately += instants;
  }

  private strideFor(alerts: readonly Item[], rhythm: Rhythm | undefined): StridePlan | undefined {
    return (
      rhythm &&
      planStride(
        this.model,
        rhythm,
        alerts.flatMap(({ nodes }) => nodes),
      )
    );
  }

  private planFor(
    alerts: readonly Item[],
    activity: Activity | undefined,
    stride: StridePlan | undefined,
  ): Plan {
    const nodeCount = this.model.graph.nodes.length;
    const roots = [
      ...storageInputs(this.model),
      ...alerts.flatMap(({ nodes }) => nodes),
      ...(stride?.steady ?? []),
    ];
    // Activity is known only for the nodes that were sampled.
    const order = inDepthOrder(
      activity ? roots : roots.map((root) => this.standIns.get(root) ?? root),
      nodeCount,
    );
    return { partitions: partition(order, nodeCount, activity), activity, stride };
  }
}
