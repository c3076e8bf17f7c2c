<script lang="ts">
  import SheetTree from './SheetTree.svelte';
</script>

<aside aria-label="Sheets and parts">
  <SheetTree />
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
