import type { Place } from '../../base/problems.ts';
import { allCommands, type Command, type ContextKind } from '../feature.ts';
import { selection } from '../state/selection.svelte.ts';
import { type MenuItem, shell } from '../state/shell.svelte.ts';
import { toasts } from '../state/toasts.svelte.ts';
import { isTyping, matchesShortcut } from './shortcuts.ts';

export function isEnabled(command: Command, place: Place = selection.place): boolean {
  return command.enabled?.(place) ?? true;
}

export function runCommand(command: Command, place: Place = selection.place): Promise<void> {
  return toasts.attempt(() => command.run(place));
}

export function menuItems(commands: readonly Command[], place: Place = selection.place): MenuItem[] {
  return commands.map((command) => ({
    title: command.title,
    icon: command.icon,
    shortcut: command.shortcuts?.[0],
    disabled: !isEnabled(command, place),
    checked: command.checked?.(place),
    group: Math.floor((command.order ?? 90) / 10),
    run: () => command.run(place),
  }));
}

export function openContextMenu(kind: ContextKind, place: Place, x: number, y: number): void {
  const commands = allCommands().filter(
    (command) => command.context?.includes(kind) && isEnabled(command, place),
  );
  if (commands.length === 0 || shell.embedded) return;
  shell.menu = { title: place.part ?? place.net ?? place.sheet, items: menuItems(commands, place), x, y };
}

/** Whether the key already means something to the element that has the focus. */
function belongsToFocus(event: KeyboardEvent): boolean {
  const withMod = event.ctrlKey || event.metaKey;
  if (isTyping(event)) return withMod ? !/^([bd-uw]|Enter)$/i.test(event.key) : !/^F\d/.test(event.key);
  // The browser turns it into a paste event, which needs no permission to read the clipboard.
  if (withMod && /^v$/i.test(event.key)) return true;
  if (withMod && /^c$/i.test(event.key) && getSelection()?.isCollapsed === false) return true;
  const onCanvas = event.target === document.body || (event.target as Element).closest('[data-canvas]');
  return !onCanvas && !withMod && /^( |Enter|Tab|Arrow.*|Home|End|Page.*)$/.test(event.key);
}

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || shell.dialogs.length > 0 || belongsToFocus(event)) return;
  const command = allCommands().find(
    (each) =>
      each.shortcuts?.some((shortcut) => matchesShortcut(event, shortcut)) &&
      (!shell.embedded || each.menu === 'Simulate' || each.menu === 'View') &&
      isEnabled(each),
  );
  if (!command) return;
  event.preventDefault();
  void runCommand(command);
}
