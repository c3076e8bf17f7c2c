<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { modal } from './modal.ts';

  interface Props {
    title: string;
    close: () => void;
    /** In pixels, where the window has the room. */
    width?: number;
    /** Called for Enter in a field, and for a button without `type="button"`. */
    onsubmit?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  const { title, close, width = 480, onsubmit, children, footer }: Props = $props();
  const id = $props.id();
</script>

<dialog class="floating" aria-labelledby={id} style:width="{width}px" {@attach modal(() => close())}>
  <form
    novalidate
    onsubmit={(event) => {
      event.preventDefault();
      onsubmit?.();
    }}
  >
    <div class="head">
      <h2 {id}>{title}</h2>
      <button type="button" class="icon-button" aria-label="Close" onclick={() => close()}>
        <X size={16} />
      </button>
    </div>
    <div class="body">{@render children()}</div>
    {#if footer}<div class="foot">{@render footer()}</div>{/if}
  </form>
</dialog>

<style>
  form {
    display: flex;
    flex-direction: column;
    max-height: calc(100dvh - 50px);
  }
  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 14px 14px 8px 20px;
  }
  h2 {
    font-size: 15px;
  }
  .body {
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 6px 20px 20px;
    overflow: auto;
  }
  .foot {
    display: flex;
    justify-content: end;
    gap: 8px;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
</style>
