<script lang="ts">
  import Banner from '../../ui/Banner.svelte';
  import { autosave } from './autosave.svelte.ts';
  import { downloadDraft } from './saving.ts';
</script>

{#each autosave.failures as [draft, cause] (draft)}
  <Banner tone="bad">
    <span>
      <strong>Your latest edits of <bdi>{draft.name}</bdi> are not saved:</strong>
      {cause}. The last good autosave is untouched.
    </span>
    <button class="button primary" onclick={() => downloadDraft(draft)}>Download the file</button>
    <button class="button" onclick={() => autosave.retry(draft)}>Try again</button>
  </Banner>
{/each}
