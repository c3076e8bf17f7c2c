<script lang="ts">
  import { findSheet } from '../../../document/circuit.ts';
  import { doc } from '../../state/document.svelte.ts';
  import type { DialogProps } from '../../state/shell.svelte.ts';
  import Dialog from '../../ui/Dialog.svelte';

  const { name, close }: { name: string } & DialogProps = $props();

  let title = $state(doc.circuit.title ?? '');
  let ofCircuit = $state(doc.circuit.description ?? '');
  let ofSheet = $derived(findSheet(doc.circuit, name)?.description ?? '');

  const written = (text: string): string | undefined => text.trim() || undefined;

  function submit(): void {
    doc.edit('Describe', (circuit) => ({
      ...circuit,
      title: written(title),
      description: written(ofCircuit),
      sheets: circuit.sheets.map((sheet) =>
        sheet.name === name ? { ...sheet, description: written(ofSheet) } : sheet,
      ),
    }));
    close();
  }
</script>

<Dialog title="Title and descriptions" {close} onsubmit={submit}>
  <label class="field">Title of the circuit <input bind:value={title} dir="auto" data-autofocus /></label>
  <label class="field">
    What the circuit is <textarea bind:value={ofCircuit} dir="auto" rows="3"></textarea>
  </label>
  <label class="field">
    What the sheet "{name}" does <textarea bind:value={ofSheet} dir="auto" rows="3"></textarea>
  </label>
  {#snippet footer()}<button class="button primary">Done</button>{/snippet}
</Dialog>
