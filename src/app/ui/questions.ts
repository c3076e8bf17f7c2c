import { shell } from '../state/shell.svelte.ts';
import QuestionDialog, { type Question } from './QuestionDialog.svelte';

function pose(question: Question): Promise<string | undefined> {
  return shell.dialog<Question, string>(async () => ({ default: QuestionDialog }), question);
}

/** Asks for a line of text; undefined if the user cancels. */
export function ask(question: Question & { readonly label: string }): Promise<string | undefined> {
  return pose(question);
}

/** Asks whether to go on. */
export async function confirm(
  question: Pick<Question, 'title' | 'message' | 'action' | 'danger'>,
): Promise<boolean> {
  return (await pose(question)) !== undefined;
}

/** Shows a message that is too long or too important for a toast. */
export async function tell(title: string, message: string): Promise<void> {
  await pose({ title, message });
}
