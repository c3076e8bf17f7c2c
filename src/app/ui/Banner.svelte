<script lang="ts">
  import type { Snippet } from 'svelte';

  const { tone, children }: { tone?: 'warning' | 'bad'; children: Snippet } = $props();
</script>

<div class="banner {tone}" role={tone === 'bad' ? 'alert' : 'status'}>{@render children()}</div>

<style>
  .banner {
    --tone: var(--accent);
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 40px;
    padding: 5px 14px;
    border-bottom: 1px solid var(--line);
    background: color-mix(in srgb, var(--tone) 11%, var(--surface));
  }
  .banner > :global(button:first-of-type) {
    margin-left: auto;
  }
  .warning {
    --tone: var(--warning);
    color: inherit;
  }
  .bad {
    --tone: var(--bad);
    color: inherit;
  }
</style>
