import type { Problem } from '../../base/problems.ts';
import { type Circuit, FORMAT_VERSION } from '../../document/circuit.ts';
import { Listeners } from './listeners.ts';
import { toasts } from './toasts.svelte.ts';

export const EMPTY_CIRCUIT: Circuit = { pharos: FORMAT_VERSION, sheets: [{ name: 'main', parts: [] }] };
export const UNTITLED = 'untitled';

/** Undo and redo count as `edit`. */
export type Change = 'open' | 'edit';

/** The circuit that is open. */
class Doc {
  circuit = $state.raw(EMPTY_CIRCUIT);
  /** The file's name without its extension. */
  name = $state(UNTITLED);
  readingProblems = $state.raw<readonly Problem[]>([]);
  /** How many circuits have been opened; 0 while the page starts. */
  opened = $state(0);

  private readonly listeners = new Listeners<[Change]>();

  open({ circuit, problems = [] }: { circuit: Circuit; problems?: readonly Problem[] }, name: string): void {
    this.circuit = circuit;
    this.name = name;
    this.readingProblems = problems;
    this.opened++;
    this.listeners.tell('open');
  }

  /**
   * Applies a pure function as one undo step, named by `title` ("Move"). If it throws, nothing changes, the
   * user is told why, and the result is false.
   */
  edit(_title: string, change: (circuit: Circuit) => Circuit): boolean {
    try {
      const edited = change(this.circuit);
      if (edited === this.circuit) return true;
      this.circuit = edited;
    } catch (error) {
      toasts.fail(error);
      return false;
    }
    this.listeners.tell('edit');
    return true;
  }

  subscribe(listener: (change: Change) => void): () => void {
    return this.listeners.add(listener);
  }
}

export const doc = new Doc();
