import { type Circuit, findSheet, placedSheet, type Sheet } from '../../document/circuit.ts';
import { typeInfo } from '../../document/part-info.ts';
import type { Control } from '../../parts/definition.ts';
import { isTyping } from '../commands/shortcuts.ts';
import { doc } from '../state/document.svelte.ts';
import { run } from '../state/run.svelte.ts';
import { shell } from '../state/shell.svelte.ts';

interface Binding {
  readonly path: readonly string[];
  readonly control: Control;
}

/** Keeps a circuit that is too large to run from being too large to search. */
const MOST_BINDINGS = 500;

/** The controls of every instance that listen to the keyboard. */
function bindingsOf(circuit: Circuit): Binding[] {
  const known = new Map<Sheet, Binding[]>();
  const within = (sheet: Sheet | undefined): Binding[] => {
    if (!sheet || known.has(sheet)) return (sheet && known.get(sheet)) ?? [];
    known.set(sheet, []);
    const found = sheet.parts.flatMap((part): Binding[] => {
      const inner = placedSheet(part);
      if (inner !== undefined) {
        return within(findSheet(circuit, inner)).map(({ path, control }) => ({
          path: [part.id, ...path],
          control,
        }));
      }
      const { definition, settings } = typeInfo(part);
      const controls = definition.controls?.(settings).filter(({ key, action }) => key || action === 'keys');
      return controls?.map((control) => ({ path: [part.id], control })) ?? [];
    });
    known.set(sheet, found.slice(0, MOST_BINDINGS));
    return within(sheet);
  };
  return within(circuit.sheets[0]);
}

const bindings = $derived(run.live ? bindingsOf(doc.circuit) : []);

/** What each key that is down has pressed, by its code. */
const held = new Map<string, readonly Binding[]>();

function work({ path, control: { action, bit = 0 } }: Binding, code: string, down: boolean): void {
  if (action === 'keys') run.work({ kind: 'key', path, code, down });
  else if (action === 'hold') run.work({ kind: 'hold', path, bit, down });
  else if (down) run.work({ kind: 'toggle', path, bit });
}

function release(code: string): void {
  for (const binding of held.get(code) ?? []) work(binding, code, false);
  held.delete(code);
}

export function releaseKeys(): void {
  for (const code of [...held.keys()]) release(code);
}

function isForThePage(event: KeyboardEvent): boolean {
  const onToolbar =
    event.target instanceof Element && event.target.closest('header') && /^( |Enter)$/.test(event.key);
  return Boolean(
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    onToolbar ||
    isTyping(event) ||
    shell.menu ||
    shell.dialogs.length,
  );
}

/** While the circuit runs, its keys come before the editor's shortcuts. */
export function playKey(event: KeyboardEvent): void {
  const { key, code } = event;
  if (event.type === 'keyup') return release(code);
  if (isForThePage(event)) return;
  const names = [key.toLowerCase(), code.toLowerCase(), code.replace(/^Key|^Digit/, '').toLowerCase()];
  const bound = bindings.filter(({ control }) => names.includes(control.key?.toLowerCase() ?? ''));
  const keyboards = bindings.filter(({ control }) => control.action === 'keys');
  if (bound.length + keyboards.length === 0) return;
  if (!held.has(code)) {
    held.set(code, [...bound, ...keyboards]);
    for (const binding of [...bound, ...keyboards]) work(binding, code, true);
  }
  // A keyboard part hears these too, but the page must keep them, or there is no way out by keyboard.
  if (bound.length === 0 && /^(Tab|Escape|F\d+)$/.test(key)) return;
  event.preventDefault();
  event.stopPropagation();
}
