import { type Problem, problemKey, type Rank } from '../../../base/problems.ts';
import { doc } from '../../state/document.svelte.ts';
import { drawing } from '../../state/drawing.svelte.ts';
import { logicEdits } from '../../state/logic.ts';
import { run } from '../../state/run.svelte.ts';
import { simulator } from '../../state/simulator.ts';

const RANKS: readonly Rank[] = ['fatal', 'error', 'warning'];
/** The check waits for the picture, and for the next of some quick edits. */
const CALM_MS = 200;

/** What is wrong with the file, with the design, and in the run so far. */
class Problems {
  private checked = $state.raw<readonly Problem[]>([]);
  private timer?: ReturnType<typeof setTimeout>;

  /** The worst come first. */
  readonly all: readonly Problem[] = $derived.by(() => {
    const found = [...doc.readingProblems, ...drawing.problems, ...this.checked, ...run.problems];
    const distinct = [...new Map(found.map((problem) => [problemKey(problem), problem])).values()];
    return distinct.sort((a, b) => RANKS.indexOf(a.rank) - RANKS.indexOf(b.rank));
  });

  constructor() {
    logicEdits.add(() => this.checkSoon());
    doc.subscribe((change) => {
      if (change !== 'open') return;
      this.checked = [];
      this.checkSoon();
    });
  }

  private checkSoon(): void {
    clearTimeout(this.timer);
    const timer = setTimeout(async () => {
      const found = await simulator.call((calls) => calls.check(doc.circuit)).catch(() => undefined);
      if (found && timer === this.timer) this.checked = found;
    }, CALM_MS);
    this.timer = timer;
  }
}

export const problems = new Problems();
