import { messageOf } from '../../../base/problems.ts';
import type { Circuit } from '../../../document/circuit.ts';
import { formatCircuit } from '../../../document/write.ts';
import { doc } from '../../state/document.svelte.ts';
import { setAddress } from './address.ts';
import { storeWork, type Work } from './store.ts';

/** One opened circuit, from its opening to the next one's. */
export interface Draft {
  name: string;
  circuit: Circuit;
  work?: Work;
  /** Set while Save writes the file of `pharos serve`. */
  servedVersion?: string;
}

const DELAY_MS = 200;
const RESCUE_KEY = 'pharos.rescue';

/** Keeps every edit in the browser's storage. */
class Autosave {
  draft: Draft = { name: doc.name, circuit: doc.circuit };
  status = $state<'untouched' | 'saving' | 'saved' | 'failed'>('untouched');
  /** What could not be stored, and why. It stays here even when another circuit is opened. */
  failures = $state.raw<ReadonlyMap<Draft, string>>(new Map());

  private readonly waiting = new Set<Draft>();
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<void> = Promise.resolve();

  start(): void {
    doc.subscribe((change) => {
      if (change === 'edit') return this.keep();
      this.draft = { name: doc.name, circuit: doc.circuit };
      this.status = 'untouched';
    });
    document.addEventListener('visibilitychange', () => void this.flush());
    addEventListener('pagehide', () => this.leaveRescue());
    addEventListener('beforeunload', (event) => this.failures.size > 0 && event.preventDefault());
  }

  /** Stores the open circuit soon. */
  keep(): void {
    Object.assign(this.draft, { name: doc.name, circuit: doc.circuit });
    this.waiting.add(this.draft);
    if (this.status !== 'failed') this.status = 'saving';
    this.timer ??= setTimeout(() => void this.flush(), DELAY_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.writing = this.writing.then(async () => {
      for (const draft of [...this.waiting]) await this.write(draft);
    }));
  }

  retry(draft: Draft): Promise<void> {
    this.waiting.add(draft);
    return this.flush();
  }

  /** For when the user has it in a file. */
  forgive(draft: Draft): void {
    if (this.failures.has(draft))
      this.failures = new Map([...this.failures].filter(([other]) => other !== draft));
  }

  /** The last edit before a reload, if it came too late for IndexedDB. */
  takeRescue(): (Omit<Draft, 'circuit'> & { text: string }) | undefined {
    try {
      const rescue = sessionStorage.getItem(RESCUE_KEY);
      sessionStorage.removeItem(RESCUE_KEY);
      return rescue ? JSON.parse(rescue) : undefined;
    } catch {
      return undefined;
    }
  }

  private leaveRescue(): void {
    if (!this.waiting.has(this.draft)) return;
    const { circuit, ...rest } = this.draft;
    try {
      sessionStorage.setItem(RESCUE_KEY, JSON.stringify({ ...rest, text: formatCircuit(circuit) }));
    } catch {
      // Too large for this small store; the write that is under way may still finish.
    }
  }

  private async write(draft: Draft): Promise<void> {
    const { name, circuit, servedVersion } = draft;
    let failure: string | undefined;
    try {
      const parts = circuit.sheets.reduce((sum, sheet) => sum + sheet.parts.length, 0);
      draft.work = await storeWork({ name, parts, servedVersion }, formatCircuit(circuit), draft.work);
    } catch (error) {
      failure =
        (error as Error | null)?.name === 'QuotaExceededError'
          ? "this browser's storage is full"
          : messageOf(error);
    }
    if (draft.circuit === circuit && draft.name === name) this.waiting.delete(draft);
    if (failure) this.failures = new Map(this.failures).set(draft, failure);
    else this.forgive(draft);
    if (draft !== this.draft) return;
    this.status = failure ? 'failed' : this.waiting.has(draft) ? 'saving' : 'saved';
    if (draft.work && !failure) setAddress('work', draft.work.id);
  }
}

export const autosave = new Autosave();
