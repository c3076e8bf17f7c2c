<script lang="ts">
  import { sheetViewFor } from '../feature.ts';
  import Palette from '../palette/Palette.svelte';
  import { doc } from '../state/document.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import SheetTree from './SheetTree.svelte';

  // The palette's symbols wait until the sheet has been painted.
  let sheetIsShown = $state(false);
  $effect(() => {
    if (doc.opened) requestAnimationFrame(() => setTimeout(() => (sheetIsShown = true)));
  });
</script>

<aside aria-label="Sheets and parts">
  <SheetTree />
  {#if sheetIsShown && !sheetViewFor(view.sheet)}<Palette />{/if}
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 232px;
    border-right: 1px solid var(--line);
  }
</style>
