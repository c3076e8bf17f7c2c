import type { Editor } from '../../editor.svelte.ts';

/** The engine's reason comes before an instrument's. */
export function whySlow({ run, analyser }: Editor): string | undefined {
  return run.whySlow ?? analyser.report?.whySlow;
}
