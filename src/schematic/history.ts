import { enablePatches, Immer, type Patch } from 'immer';
import type { Circuit } from '../document/circuit.ts';
import { patchesBetween } from './patches.ts';

enablePatches();
const immer = new Immer({ autoFreeze: false });

export interface Step {
  /** Such as "Move". */
  readonly title: string;
  /** Where it was done, so that undoing can show the place. */
  readonly sheet?: string;
}

interface Entry extends Step {
  forward: Patch[];
  backward: Patch[];
}

const MOST_STEPS = 1000;

/** One undo history for a whole circuit, kept as immer's patches. */
export class History {
  private readonly done: Entry[] = [];
  private readonly undone: Entry[] = [];

  constructor(private present: Circuit) {}

  get circuit(): Circuit {
    return this.present;
  }

  /** The step that `undo` would take back. */
  get undoable(): Step | undefined {
    return this.done.at(-1);
  }

  get redoable(): Step | undefined {
    return this.undone.at(-1);
  }

  /** Records the way to `next` as one step. */
  apply(title: string, next: Circuit, sheet?: string): void {
    const forward = patchesBetween(this.present, next);
    if (forward.length > 0) {
      if (
        this.done.push({ title, sheet, forward, backward: patchesBetween(next, this.present) }) > MOST_STEPS
      )
        this.done.shift();
      this.undone.length = 0;
    }
    this.present = next;
  }

  /** Goes on to `next` as part of the last step: more of one gesture, or a layout that nobody asked for. */
  amend(next: Circuit): void {
    const [there, back] = [patchesBetween(this.present, next), patchesBetween(next, this.present)];
    const [last, coming] = [this.done.at(-1), this.undone.at(-1)];
    if (last)
      Object.assign(last, { forward: [...last.forward, ...there], backward: [...back, ...last.backward] });
    if (coming)
      Object.assign(coming, {
        forward: [...back, ...coming.forward],
        backward: [...coming.backward, ...there],
      });
    this.present = next;
  }

  undo(): Step | undefined {
    return this.travel(this.done, this.undone, 'backward');
  }

  redo(): Step | undefined {
    return this.travel(this.undone, this.done, 'forward');
  }

  private travel(from: Entry[], to: Entry[], way: 'forward' | 'backward'): Step | undefined {
    const entry = from.pop();
    if (!entry) return undefined;
    this.present = immer.applyPatches(this.present, entry[way]);
    to.push(entry);
    return entry;
  }
}
