<script lang="ts">
  import { getEditor } from '../../context.ts';
  import type { DialogProps } from '../../state/shell.svelte.ts';
  import Dialog from '../../ui/Dialog.svelte';
  import { whySlow } from './why-slow.ts';

  const { close }: DialogProps = $props();
  const editor = getEditor();
  const { run } = editor;

  let seed = $state(String(run.keptSeed ?? ''));
  let engine = $state(run.engineChoice);
  const valid = $derived(/^\d{0,9}$/.test(seed.trim()));

  function submit(): void {
    if (!valid) return;
    run.keptSeed = seed.trim() ? Number(seed) : undefined;
    run.engineChoice = engine;
    close();
  }
</script>

<Dialog title="Seed and engine" {close} onsubmit={submit}>
  {#if run.engine}
    <p>
      This run has the seed <b>{run.seed}</b> and is on the <b>{run.engine}</b> engine.
      {#if run.whyNotCompiled}The compiled engine is not at work: {run.whyNotCompiled}{:else}{whySlow(
          editor,
        )}{/if}
    </p>
  {/if}
  <label class="field">
    Seed for the next runs
    <input
      bind:value={seed}
      inputmode="numeric"
      placeholder="A fresh one each time"
      aria-invalid={!valid}
      data-autofocus
    />
  </label>
  {#if !valid}<p class="fault" role="alert">A seed is a whole number of up to nine digits.</p>{/if}
  <label class="field">
    Engine for the next runs
    <select bind:value={engine}>
      <option value="auto">Automatic</option>
      <option value="event">Event-driven: serves every circuit</option>
      <option value="compiled">Compiled: the fastest, for ideal timing</option>
    </select>
  </label>
  {#snippet footer()}
    {#if run.seed !== undefined}
      <button type="button" class="button" onclick={() => (seed = String(run.seed))}>
        Keep seed {run.seed}
      </button>
    {/if}
    <button class="button primary">Done</button>
  {/snippet}
</Dialog>
