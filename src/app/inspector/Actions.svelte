<!-- @component A button for each command that the selection's context menu has an icon for. -->
<script lang="ts">
  import { isEnabled } from '../commands/dispatch.ts';
  import { allCommands, type ContextKind } from '../feature.ts';
  import CommandButton from '../ui/CommandButton.svelte';

  const { kind }: { kind: ContextKind } = $props();

  const commands = $derived(
    allCommands().filter(
      (command) =>
        command.icon &&
        (command.context?.includes(kind) || (kind === 'part' && command.menu === 'Arrange')) &&
        isEnabled(command),
    ),
  );
</script>

<div class="actions">
  {#each commands as command (command)}<CommandButton {command} />{/each}
</div>
