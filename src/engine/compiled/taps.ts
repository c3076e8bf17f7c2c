import { type Bits, bitsFrom, FLOATING, UNKNOWN } from '../../base/bits.ts';
import { remembered } from '../../base/lists.ts';
import type { Bus, Net } from '../../netlist/cells.ts';
import type { Check } from './checks.ts';
import type { Core } from './core.ts';
import { inChunks, inDepthOrder } from './generate/partitions.ts';
import type { Model } from './model/model.ts';
import { PLANES, type WordSignal } from './model/signals.ts';

/** How often a tap that nobody watches may stop the clock loop before the program is compiled without it. */
const MOST_IDLE_ALERTS = 2000;
const MOST_TAPS = 256;

/** A newly watched bus is read after each instant, until that has cost about as much as compiling it in. */
const MOST_POLLS = 3000;

/** What to call at a change, or why the event engine must make that change. */
interface Reaction {
  readonly changed?: () => void;
  readonly bailoutReason?: () => string;
}

interface TapWatcher extends Reaction {
  seen: Bits | undefined;
}

/** A bus that the program keeps in memory, and stops for when it changes. */
interface BusTap extends Check {
  readonly bus: Bus;
  readonly words: readonly { readonly nets: Bus; readonly signal: WordSignal }[];
  readonly watchers: Set<TapWatcher>;
  /** Whether it can only hold 0s and 1s. */
  readonly isPlain: boolean;
  isInstalled: boolean;
}

/** Reads and watches nets. */
export class Taps {
  /** Whether the program should be compiled anew, with `forProgram`. */
  isStale = true;
  private readonly taps = new Map<string, BusTap>();
  private tapped = new Map<Net, { readonly signal: WordSignal; readonly bit: number }>();
  /** Watchers read the very bus that they watch, so that is the quickest to find. */
  private readonly tapOfBus = new WeakMap<Bus, BusTap>();
  private idleAlerts = 0;
  private readonly polled = new Set<BusTap>();
  private polls = 0;

  constructor(
    private readonly model: Model,
    private readonly core: Core<Check>,
    private readonly beforeCall: () => void,
  ) {}

  get isPolling(): boolean {
    return this.polled.size > 0;
  }

  /** Whether the program has a tap for each watcher, and none to spare. */
  get areAllInUse(): boolean {
    return (
      !this.isStale && !this.isPolling && [...this.taps.values()].every(({ watchers }) => watchers.size > 0)
    );
  }

  read(bus: Bus): Bits {
    const tap = this.tapOfBus.get(bus);
    return tap?.isInstalled && tap.isPlain ? this.readPlain(tap) : bitsFrom(bus, this.levelOf);
  }

  watch(bus: Bus, grain: Check['grain'], reaction: Reaction): () => void {
    const key = `${grain} ${bus.join()}`;
    const tap = remembered(this.taps, key, () => this.newTap(bus, grain));
    this.tapOfBus.set(bus, tap).set(tap.bus, tap);
    const canPoll =
      grain === 'instant' && !this.isStale && (tap.isInstalled || !this.followsUnusedClock(tap));
    const watcher = { ...reaction, seen: tap.isInstalled || canPoll ? this.read(bus) : undefined };
    if (watcher.seen === undefined) this.isStale = true;
    else if (!tap.isInstalled) this.polled.add(tap);
    tap.watchers.add(watcher);
    return () => {
      tap.watchers.delete(watcher);
      if (tap.watchers.size === 0) this.polled.delete(tap);
    };
  }

  /** Says how many instants are sure to come, so that polling is not begun in vain. */
  anticipate(instants: number): void {
    this.isStale ||= this.isPolling && this.polls + instants > MOST_POLLS;
  }

  /** The taps that the program does not have yet. */
  poll(): Check[] {
    this.isStale ||= this.isPolling && ++this.polls > MOST_POLLS;
    return [...this.polled];
  }

  /** The taps for a new program. Call `installed` once it has them. */
  forProgram(): Check[] {
    // A bus that was watched once is often watched again, so its tap stays unless there are too many, or they stop the run too often.
    const isCrowded = this.idleAlerts > MOST_IDLE_ALERTS || this.taps.size > MOST_TAPS;
    for (const [key, tap] of this.taps) {
      if (!isCrowded || tap.watchers.size > 0) continue;
      this.taps.delete(key);
      tap.isInstalled = false;
    }
    return [...this.taps.values()];
  }

  installed(): void {
    this.tapped = new Map();
    for (const tap of this.taps.values()) {
      for (const { nets, signal } of tap.words)
        nets.forEach((net, bit) => this.tapped.set(net, { signal, bit }));
      for (const watcher of tap.watchers) watcher.seen ??= this.read(tap.bus);
      tap.isInstalled = true;
    }
    this.polled.clear();
    [this.isStale, this.idleAlerts, this.polls] = [false, 0, 0];
  }

  /** The program passes over the edges of a clock that it does not read, so polling would miss them. */
  private followsUnusedClock({ nodes }: BusTap): boolean {
    const { clocks, graph } = this.model;
    const { usedClocks } = this.core;
    const unused = clocks.filter((_, clock) => !usedClocks.includes(clock)).map(({ state }) => state);
    return (
      unused.length > 0 &&
      inDepthOrder(nodes, graph.nodes.length).some(({ args }) => args.some((arg) => unused.includes(arg)))
    );
  }

  private readPlain({ words }: BusTap): Bits {
    let bits = '';
    for (const { nets, signal } of words)
      bits = this.core.wordOf(signal.value).toString(2).padStart(nets.length, '0') + bits;
    return bits;
  }

  private readonly levelOf = (net: Net): number => {
    const { core } = this;
    const { zero } = this.model.graph;
    const tapped = this.tapped.size > 0 ? this.tapped.get(net) : undefined;
    const { value, floating, unknown } = tapped?.signal ?? this.model.signals.signalOf[net];
    const bit = tapped?.bit ?? this.model.signals.bitOf[net];
    if (unknown !== zero && core.bitOf(unknown, bit) === 1) return UNKNOWN;
    return floating !== zero && core.bitOf(floating, bit) === 1 ? FLOATING : core.bitOf(value, bit);
  };

  private newTap(bus: Bus, grain: Check['grain']): BusTap {
    const { graph, signals } = this.model;
    const words = inChunks(bus, 32).map((nets) => {
      const gathered = signals.gather(nets);
      const [value, floating, unknown] = PLANES.map((plane) => graph.kept(gathered[plane]));
      return { nets, signal: { value, floating, unknown } };
    });
    const isPlain = words.every(
      ({ signal }) => signal.unknown === graph.zero && signal.floating === graph.zero,
    );
    const tap: BusTap = {
      bus,
      grain,
      words,
      isPlain,
      watchers: new Set(),
      isInstalled: false,
      nodes: words.flatMap(({ signal }) => PLANES.map((plane) => signal[plane])),
      bailoutReason: () => {
        for (const { bailoutReason, seen } of tap.watchers)
          if (bailoutReason && seen !== this.read(bus)) return bailoutReason();
        return undefined;
      },
      act: () => this.notify(tap),
    };
    return tap;
  }

  private notify({ bus, watchers }: BusTap): void {
    if (watchers.size === 0) {
      this.isStale ||= ++this.idleAlerts > MOST_IDLE_ALERTS;
      return;
    }
    const bits = this.read(bus);
    for (const watcher of watchers) {
      if (watcher.seen === bits || !watcher.changed) continue;
      watcher.seen = bits;
      this.beforeCall();
      watcher.changed();
    }
  }
}
