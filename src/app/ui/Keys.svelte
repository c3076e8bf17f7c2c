<script lang="ts">
  import { keyCaps } from '../commands/shortcuts.ts';

  const { shortcut }: { shortcut: string } = $props();
</script>

<span class="keys">
  {#each keyCaps(shortcut) as cap (cap)}<kbd>{cap}</kbd>{/each}
</span>

<style>
  .keys {
    display: inline-flex;
    gap: 3px;
  }
</style>
