<script lang="ts">
  import Schematic from '../canvas/Schematic.svelte';
  import { sheetViewFor } from '../feature.ts';
  import { doc } from '../state/document.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Loaded from '../ui/Loaded.svelte';
  import Breadcrumb from './Breadcrumb.svelte';

  const otherView = $derived(sheetViewFor(view.sheet));
</script>

<div class="stage">
  {#if doc.opened}
    {#if otherView}<Loaded load={otherView} />{:else}<Schematic />{/if}
    <Breadcrumb />
  {/if}
</div>

<style>
  .stage {
    position: relative;
    flex: 1;
    min-height: 0;
    background: var(--sheet-paper);
  }
</style>
