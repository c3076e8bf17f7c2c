import type { Bus } from '../../netlist/cells.ts';

interface Watcher {
  readonly bus: Bus;
  readonly changed: () => void;
  readonly seen: Uint8Array;
  stopped: boolean;
}

/** Buses that are compared with what they were, so that the inner loop need not know of them. */
export class Watchers {
  private watchers: Watcher[] = [];

  constructor(
    private readonly levels: Uint8Array,
    private readonly beforeCall: () => void,
  ) {}

  add(bus: Bus, changed: () => void): () => void {
    const watcher = { bus, changed, seen: Uint8Array.from(bus, (net) => this.levels[net]), stopped: false };
    this.watchers.push(watcher);
    return () => {
      watcher.stopped = true;
    };
  }

  poll(): void {
    const { levels, watchers } = this;
    let anyStopped = false;
    for (let index = 0; index < watchers.length; index++) {
      const { bus, seen, changed, stopped } = watchers[index];
      anyStopped ||= stopped;
      let bit = 0;
      while (bit < seen.length && seen[bit] === levels[bus[bit]]) bit++;
      if (bit === seen.length || stopped) continue;
      for (; bit < seen.length; bit++) seen[bit] = levels[bus[bit]];
      this.beforeCall();
      changed();
    }
    if (anyStopped) this.watchers = this.watchers.filter(({ stopped }) => !stopped);
  }
}
