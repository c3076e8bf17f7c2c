import { addTo, remembered } from '../../../base/lists.ts';
import { ONES, type WordGraph, type WordNode } from '../model/graph.ts';
import type { AsyncPins, Domain, Model, WordWritePort } from '../model/model.ts';
import { storageInputs } from '../model/storage-inputs.ts';
import { Hazards } from './hazards.ts';
import { choose, plus, rebuild, splitSum, withFieldCut } from '../model/rebuild.ts';
import type { Motion, Ramp, Rhythm } from './motions.ts';
import { SOURCE, Sources } from './sources.ts';
import { withSquareGated } from './squares.ts';

const MOST_ROUNDS = 12;
/** Unrolling pays where most logic is idle in most phases. It may make this many nodes, and as many for each that there was. */
const ROOM = { least: 2000, perNode: 3 };
/** There must be stack for the longest chain of nodes. */
const MOST_DEPTH = 500;
/** In place of the address of a state that only the leaping code has. */
const NO_ADDRESS = -1;

/** A counter that adds `step` in each period, or only while the bit `running` is 1. */
export interface Counter {
  readonly step: bigint;
  readonly running?: WordNode;
}

/** One period as logic without clocks, over the states at its start. It is exact if no hazard is 1. */
export interface Period {
  readonly sources: Sources;
  /** The low bits that some states must have for a period to begin. */
  readonly starts: ReadonlyMap<WordNode, Ramp['low']>;
  readonly hazards: readonly WordNode[];
  readonly counters: ReadonlyMap<WordNode, Counter>;
  /** How to tell whether each counter that may pause is running. Each may depend on those before it. */
  readonly running: ReadonlyMap<WordNode, WordNode>;
  /** What each free state becomes. */
  readonly next: ReadonlyMap<WordNode, WordNode>;
  /** By the index of the sample cell. */
  readonly samples: ReadonlyMap<number, readonly { readonly enable: WordNode; readonly data: WordNode }[]>;
}

class Irregular extends Error {}

/** Runs the rounds of one period as `Rounds` would, on nodes in place of numbers. */
class Unroller {
  private readonly graph: WordGraph;
  private readonly sources: Sources;
  private readonly hazards: Hazards;
  /** What each state that moves is now, and what the logic over those has been found to be. */
  private readonly values = new Map<WordNode, WordNode>();
  private versions = new Map<WordNode, WordNode>();
  private readonly mostNodes: number;
  /** The changes of the present round, which all take effect together. */
  private changes: [state: WordNode, value: WordNode][] = [];
  private readonly clocked = new Set<Domain>();
  private readonly latched = new Map<WordNode, WordNode>();
  private readonly pinsOf: ReadonlyMap<WordNode, AsyncPins>;

  private readonly starts = new Map<WordNode, Ramp['low']>();
  private readonly runningBits = new Map<WordNode, WordNode>();
  private readonly running = new Map<WordNode, WordNode>();
  private readonly offsets = new Map<WordNode, bigint>();
  private readonly samples = new Map<number, { enable: WordNode; data: WordNode }[]>();

  constructor(
    private readonly model: Model,
    private readonly rhythm: Rhythm,
    private readonly watched: readonly WordNode[],
  ) {
    const graph = (this.graph = model.graph);
    const size = storageInputs(model).reduce((last, { id }) => Math.max(last, id), 0);
    this.mostNodes = graph.nodes.length + ROOM.least + ROOM.perNode * size;
    const kinds = new Map<WordNode, number>();
    for (const clock of rhythm.beat.edgeCounts.keys()) {
      kinds.set(model.clocks[clock].state, SOURCE.scripted);
      this.values.set(model.clocks[clock].state, graph.zero);
    }
    for (const [state, motion] of rhythm.motions) {
      kinds.set(state, motion.kind === 'phase' ? SOURCE.scripted : SOURCE[motion.kind]);
      if (motion.kind === 'phase') {
        this.values.set(state, graph.constant(motion.values[0]));
        this.starts.set(state, { bits: state.width, value: motion.values[0] });
      } else if (motion.kind === 'ramp' && motion.pauses) {
        const running = graph.state(NO_ADDRESS, 1);
        this.runningBits.set(state, running);
        kinds.set(running, SOURCE.ramp);
      }
    }
    this.sources = new Sources(graph, kinds);
    this.hazards = new Hazards(graph, this.sources);
    this.pinsOf = new Map(model.asyncPins.map((pins) => [pins.state, pins]));
  }

  run(): Period {
    const { model, graph, hazards, sources } = this;
    const { beat, period, motions } = this.rhythm;
    const pins = model.asyncPins.flatMap(({ set, reset }) => [set, reset]);
    const looped = model.loops.flatMap(({ inputs }) => inputs.map(({ next }) => next));
    const fixed = [...new Set([...this.watched, ...pins, ...looped, model.mayStoreX])].filter(
      (node) => !sources.isSteady(node),
    );
    const before = fixed.map((node) => this.now(node));
    for (const { state, next } of model.latches) this.latched.set(state, this.now(next));
    const levels = new Map(model.domains.map((domain) => [domain, this.now(domain.clock)]));

    for (let instant = 1; instant <= period; instant++) {
      const edges = beat.instants[(instant - 1) % beat.instants.length].map(({ clock, index }) => ({
        state: model.clocks[clock].state,
        level: 1 - (index % 2),
      }));
      this.changes = edges.map(({ state, level }) => [state, graph.constant(BigInt(level))]);
      this.clocked.clear();
      for (let round = 0; this.applyChanges(); round++) {
        if (round === MOST_ROUNDS) throw new Irregular();
        fixed.forEach((node, at) => hazards.forbid(graph.not(graph.equal(this.now(node), before[at]))));
        for (const domain of model.domains) {
          const hasEdge = domain.derived
            ? this.derivedEdge(domain, levels, instant)
            : round === 0 &&
              edges.some(({ state, level }) => state === domain.clock && level === domain.level);
          if (hasEdge) this.commit(domain, instant);
        }
        this.followLevels(instant);
      }
      if (hazards.areCertain) throw new Irregular();
    }

    const [counters, next] = [new Map<WordNode, Counter>(), new Map<WordNode, WordNode>()];
    for (const [state, motion] of motions) {
      const step = this.offsets.get(state) ?? 0n;
      if (motion.kind === 'free') next.set(state, this.now(state));
      else if (motion.kind === 'ramp') counters.set(state, { step, running: this.runningBits.get(state) });
      else if (this.now(state).value !== motion.values[0]) throw new Irregular();
      if (motion.kind === 'ramp' && (step & ONES[this.starts.get(state)?.bits ?? 0]) !== 0n)
        throw new Irregular();
    }
    const { starts, running, samples } = this;
    return { sources, starts, hazards: hazards.list(), counters, running, next, samples };
  }

  private applyChanges(): boolean {
    const changes = this.changes.splice(0).filter(([state, value]) => value !== this.now(state));
    for (const [state, value] of changes) this.values.set(state, value);
    if (changes.length > 0) this.versions = new Map();
    return changes.length > 0;
  }

  private now(node: WordNode): WordNode {
    const { graph, sources } = this;
    if (sources.isSteady(node)) return node.op === 'kept' ? node.args[0] : node;
    if (node.op === 'state') return this.values.get(node) ?? node;
    return remembered(this.versions, node, () => {
      if (graph.nodes.length > this.mostNodes || sources.depthOf(node) > MOST_DEPTH) throw new Irregular();
      const version =
        this.lowBitsOf(node) ??
        withFieldCut(
          graph,
          rebuild(graph, node, (arg) => this.now(arg)),
        );
      if (sources.depthOf(version) > MOST_DEPTH) throw new Irregular();
      return version.op === 'less' && !sources.isSteady(version)
        ? withSquareGated(graph, version, (part) => sources.isSteady(part))
        : version;
    });
  }

  /** The low bits of a wide counter are a divider too. */
  private lowBitsOf({ op, args, detail, width }: WordNode): WordNode | undefined {
    if (op !== 'slice') return undefined;
    const [state, offset] = splitSum(this.now(args[0]), detail + width);
    const motion = this.rhythm.motions.get(state);
    if (motion?.kind !== 'ramp' || detail + width > motion.low.bits) return undefined;
    this.starts.set(state, motion.low);
    return this.graph.constant(((motion.low.value + offset) >> BigInt(detail)) & ONES[width]);
  }

  /** A derived clock may change only as a phase does, and once in an instant. */
  private derivedEdge(domain: Domain, levels: Map<Domain, WordNode>, instant: number): boolean {
    const { graph, hazards } = this;
    const lastLevel = domain.derived?.lastLevel as WordNode;
    const [level, before] = [this.now(domain.clock), levels.get(domain) as WordNode];
    const motion = this.rhythm.motions.get(lastLevel);
    if (level === before) return false;
    if (motion?.kind !== 'phase') {
      hazards.forbid(graph.xor(level, before));
      return false;
    }
    levels.set(domain, level);
    const expected = level.value === undefined ? graph.constant(motion.values[instant]) : level;
    hazards.expect(level, expected);
    if (expected === this.now(lastLevel)) return false;
    if (this.clocked.has(domain)) throw new Irregular();
    this.clocked.add(domain);
    this.changes.push([lastLevel, expected]);
    return expected.value === BigInt(domain.level);
  }

  private commit({ registers, writes, samplers, mayStoreX }: Domain, instant: number): void {
    const { graph } = this;
    this.hazards.forbid(this.now(mayStoreX));
    for (const { state, next } of registers) {
      const pins = this.pinsOf.get(state);
      const forced = pins ? graph.or(this.now(pins.set), this.now(pins.reset)) : graph.zero;
      this.store(state, this.unlessForced(forced, state, this.now(next)), instant);
    }
    for (const port of writes) this.forbidWrite(port);
    for (const { cell, data, enable } of samplers) {
      const taken = { enable: this.now(enable), data: this.now(data) };
      if (taken.enable !== graph.zero) addTo(this.samples, cell, taken);
    }
  }

  /** The bits that a register's asynchronous pins hold ignore an edge. */
  private unlessForced(forced: WordNode, state: WordNode, taken: WordNode): WordNode {
    const { graph } = this;
    const [old, [condition, ...masks]] = [this.now(state), forced.args];
    if (forced === graph.zero || taken === old) return taken;
    if (forced.value === ONES[state.width]) return old;
    if (state.width === 1) return choose(graph, forced, old, taken);
    if (forced.op === 'select' && masks.every(({ value }) => value !== undefined))
      return choose(
        graph,
        condition,
        this.unlessForced(masks[0], state, taken),
        this.unlessForced(masks[1], state, taken),
      );
    return choose(
      graph,
      graph.any(forced),
      graph.xor(taken, graph.and(graph.xor(taken, old), forced)),
      taken,
    );
  }

  private followLevels(instant: number): void {
    for (const { state, next } of this.model.latches) {
      const value = this.now(next);
      if (value !== this.latched.get(state)) this.store(state, value, instant);
      this.latched.set(state, value);
    }
    for (const port of this.model.orderedWrites) if (port.followsLevel) this.forbidWrite(port);
  }

  /** Memories are taken to be steady, so a write must change nothing. */
  private forbidWrite({ memory, width, address, data, enable }: WordWritePort): void {
    const { graph } = this;
    if (this.now(enable) === graph.zero) return;
    const word = graph.read(this.model.memories[memory].address, width, this.now(address));
    this.hazards.forbid(graph.and(this.now(enable), graph.not(graph.equal(word, this.now(data)))));
  }

  private store(state: WordNode, value: WordNode, instant: number): void {
    const motion = this.rhythm.motions.get(state);
    const expected =
      motion && value !== this.now(state) ? this.expectedOf(state, motion, value, instant) : this.now(state);
    this.hazards.expect(value, expected);
    if (motion) this.changes.push([state, expected]);
  }

  private expectedOf(state: WordNode, motion: Motion, value: WordNode, instant: number): WordNode {
    const { graph } = this;
    if (motion.kind === 'free') return value;
    if (motion.kind === 'phase') return graph.constant(motion.values[instant]);
    const offset = motion.offsets?.[instant] ?? (this.offsets.get(state) ?? 0n) + (motion.step ?? 0n);
    const running = this.runningBits.get(state);
    this.offsets.set(state, offset);
    if (!running || offset === 0n) return plus(graph, state, offset, state.width);
    if (!this.running.has(running)) this.running.set(running, graph.not(graph.equal(value, state)));
    const distance = graph.select(running, graph.constant(offset & ONES[state.width]), graph.zero);
    return graph.arithmetic('add', state, distance, state.width);
  }
}

/** Undefined if no period could go as the rhythm says, with none of the `watched` nodes changing. */
export function unroll(model: Model, rhythm: Rhythm, watched: readonly WordNode[]): Period | undefined {
  try {
    return new Unroller(model, rhythm, watched).run();
  } catch (error) {
    if (error instanceof Irregular) return undefined;
    throw error;
  }
}
