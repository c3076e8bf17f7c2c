<script lang="ts" module>
  export interface Question {
    readonly title: string;
    readonly message?: string;
    /** Of the text field, if there is one. */
    readonly label?: string;
    readonly value?: string;
    /** The word on the button that agrees. */
    readonly action?: string;
    readonly danger?: boolean;
    /** Why an answer will not do, if it will not. */
    fault?(answer: string): string | undefined;
  }
</script>

<script lang="ts">
  import type { DialogProps } from '../state/shell.svelte.ts';
  import Dialog from './Dialog.svelte';

  const {
    title,
    message,
    label,
    value = '',
    action,
    danger,
    fault,
    close,
  }: Question & DialogProps<string> = $props();

  let answer = $derived(value);
  let refusal = $state<string>();

  function submit(): void {
    refusal = fault?.(answer.trim());
    if (!refusal) close(answer.trim());
  }
</script>

<Dialog {title} {close} onsubmit={submit} width={label ? 400 : 520}>
  {#if message}<p class="message">{message}</p>{/if}
  {#if label}
    <label class="field">
      {label}
      <input
        bind:value={answer}
        dir="auto"
        spellcheck="false"
        aria-invalid={refusal !== undefined}
        data-autofocus
        onfocus={(event) => event.currentTarget.select()}
      />
    </label>
    {#if refusal}<p class="fault" role="alert">{refusal}</p>{/if}
  {/if}
  {#snippet footer()}
    {#if action || label}<button type="button" class="button" onclick={() => close()}>Cancel</button>{/if}
    <button class={['button primary', { danger }]} data-autofocus>{action ?? 'OK'}</button>
  {/snippet}
</Dialog>

<style>
  .message {
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    user-select: text;
  }
</style>
