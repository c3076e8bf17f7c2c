<script lang="ts">
  import { sheetViewFor } from '../feature.ts';
  import Palette from '../palette/Palette.svelte';
  import { doc } from '../state/document.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import SheetTree from './SheetTree.svelte';
</script>

<aside aria-label="Sheets and parts">
  <SheetTree />
  {#if doc.opened && !sheetViewFor(view.sheet)}<Palette />{/if}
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
