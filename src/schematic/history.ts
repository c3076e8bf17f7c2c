import { enablePatches, Immer, type Patch } from 'immer';
import type { Circuit } from '../document/circuit.ts';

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

type Path = Patch['path'];

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Items that stay are known by identity, so that a list's patches hold only what came and went. */
function listPatches(before: readonly unknown[], after: readonly unknown[], path: Path): Patch[] {
  if (before.length === after.length) {
    return after.flatMap((item, index) => patchesBetween(before[index], item, [...path, index]));
  }
  const [had, has] = [new Set(before), new Set(after)];
  const [stayed, stays] = [before.filter((item) => has.has(item)), after.filter((item) => had.has(item))];
  if (stayed.length !== stays.length || stayed.some((item, index) => item !== stays[index])) {
    return [{ op: 'replace', path, value: after }];
  }
  return [
    ...before
      .flatMap((item, index): Patch[] => (has.has(item) ? [] : [{ op: 'remove', path: [...path, index] }]))
      .reverse(),
    ...after.flatMap((value, index): Patch[] =>
      had.has(value) ? [] : [{ op: 'add', path: [...path, index], value }],
    ),
  ];
}

/** Patches reach down to a part, a net's drawing or a test, and take each of those whole. */
const DEEPEST = 4;

function patchesBetween(before: unknown, after: unknown, path: Path = []): Patch[] {
  if (before === after) return [];
  if (path.length < DEEPEST && Array.isArray(before) && Array.isArray(after))
    return listPatches(before, after, path);
  // A board's pins are keyed by users' names, which immer does not take in a path.
  if (path.length >= DEEPEST || path[0] === 'board' || !isRecord(before) || !isRecord(after)) {
    return [{ op: 'replace', path, value: after }];
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key): Patch[] =>
    key in after
      ? patchesBetween(before[key], after[key], [...path, key])
      : [{ op: 'remove', path: [...path, key] }],
  );
}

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
