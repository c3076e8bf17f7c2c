<script lang="ts">
  import { doc } from '../../state/document.svelte.ts';
  import { shell } from '../../state/shell.svelte.ts';
  import { autosave } from './autosave.svelte.ts';

  const WORDS = { untouched: '', saving: 'Autosaving…', saved: 'Autosaved', failed: 'Not autosaved' };
</script>

{#if !shell.embedded}
  <span class={['clipped', { bad: autosave.status === 'failed' }]} data-autosave={autosave.status}>
    <bdi>{doc.name}</bdi>{autosave.status === 'untouched' ? '' : ` · ${WORDS[autosave.status]}`}
  </span>
{/if}
