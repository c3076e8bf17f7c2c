<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { messageOf } from '../../../base/problems.ts';
  import { counted } from '../../../base/words.ts';
  import { download } from '../../download.ts';
  import { EXTENSION } from '../../shipped.ts';
  import type { DialogProps } from '../../state/shell.svelte.ts';
  import Dialog from '../../ui/Dialog.svelte';
  import { confirm } from '../../ui/questions.ts';
  import { autosave } from './autosave.svelte.ts';
  import { attemptOpening, openWork } from './opening.ts';
  import { deleteWork, listWorks, loadWork, type Work } from './store.ts';

  const { close }: DialogProps = $props();
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  let listing = $state(autosave.flush().then(listWorks));

  function open({ id }: Work): void {
    close();
    void attemptOpening(() => openWork(id));
  }

  async function fetchFile({ id, name }: Work): Promise<void> {
    const stored = await loadWork(id);
    if (stored) download(name + EXTENSION, stored.text, 'application/json');
    else listing = listWorks();
  }

  async function remove({ id, name }: Work): Promise<void> {
    const message = `The autosave of ${name} will be gone for good. Files are not touched.`;
    if (await confirm({ title: 'Delete this autosave?', message, action: 'Delete', danger: true })) {
      listing = deleteWork(id).then(listWorks);
    }
  }
</script>

<Dialog title="Recent work" {close} width={560}>
  {#await listing then works}
    <ul>
      {#each works as work (work.id)}
        <li>
          <button
            type="button"
            class="row"
            aria-current={work.id === autosave.draft.work?.id}
            onclick={() => open(work)}
          >
            <strong class="clipped" dir="auto">{work.name}</strong>
            <span class="muted">{counted(work.parts, 'part')} · {when.format(work.savedAt)}</span>
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label="Download {work.name}"
            onclick={() => fetchFile(work)}
          >
            <Download size={15} />
          </button>
          <button
            type="button"
            class="icon-button"
            aria-label="Delete {work.name}"
            onclick={() => remove(work)}
          >
            <Trash size={15} />
          </button>
        </li>
      {:else}
        <li class="empty">Every circuit that you edit is kept here by itself.</li>
      {/each}
    </ul>
  {:catch error}
    <p class="bad" role="alert">This browser's storage cannot be read: {messageOf(error)}</p>
  {/await}
</Dialog>

<style>
  ul {
    margin: 0 -8px;
    padding: 0;
    list-style: none;
  }
  li,
  .row {
    display: flex;
    min-width: 0;
  }
  span {
    margin-left: auto;
    white-space: nowrap;
  }
</style>
