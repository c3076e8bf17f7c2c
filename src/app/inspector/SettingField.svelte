<script lang="ts">
  import { HUES } from '../../parts/shapes.ts';
  import { features, type FieldProps } from '../feature.ts';
  import { doc } from '../state/document.svelte.ts';
  import { toasts } from '../state/toasts.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { sheetEntries } from '../palette/entries.ts';
  import Loaded from '../ui/Loaded.svelte';
  import { textOfValue, titleOf, valueOfText } from './field-text.ts';
  import TextField from './TextField.svelte';

  const given: FieldProps = $props();
  const { name, setting, value, change } = $derived(given);
  const { field } = $derived(setting);
  const id = $props.id();

  const COLORS = ['none', 'ink', 'muted', 'panel', 'accent', ...HUES];
  const editor = $derived(features.map(({ fieldEditors }) => fieldEditors?.[field.kind]).find(Boolean));
  const options = $derived.by(() => {
    if (field.kind === 'choice') return field.options;
    if (field.kind !== 'sheet') return undefined;
    const sheets = sheetEntries(doc.circuit, view.sheet.name).map(({ title }) => title);
    return [...new Set([...sheets, ...(value === undefined ? [] : [String(value)])])];
  });
  const isColor = $derived(
    field.kind === 'text' &&
      setting.schema.safeParse('#ffcc00').success &&
      !setting.schema.safeParse('#').success,
  );

  const choose = (chosen: unknown): void => void toasts.attempt(() => change(chosen));

  function bindKey(event: KeyboardEvent): void {
    if (/^(Tab|Escape|Control|Meta|Alt|Shift)$/.test(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    choose(/^(Backspace|Delete)$/.test(event.key) ? '' : event.key);
  }
</script>

<label for={id} title={setting.help.replaceAll('`', '')}>{titleOf(name)}</label>
{#if editor}
  <Loaded load={editor} props={given} />
{:else if options}
  <select {id} bind:value={() => value ?? '', choose}>
    {#if value === undefined}<option value="" disabled>Mixed</option>{/if}
    {#each options as option (option)}<option value={option}>{option}</option>{/each}
  </select>
{:else if field.kind === 'flag'}
  <input
    {id}
    type="checkbox"
    indeterminate={value === undefined}
    bind:checked={() => value === true, choose}
  />
{:else if field.kind === 'key'}
  <input
    {id}
    readonly
    value={value === ' ' ? 'Space' : (value ?? '')}
    placeholder="Press a key"
    onkeydown={bindKey}
  />
{:else}
  <TextField
    {id}
    class={{ mono: field.kind === 'rows' || field.kind === 'data' }}
    rows={field.kind === 'paragraph' ? 3 : field.kind === 'rows' || field.kind === 'data' ? 6 : undefined}
    list={isColor ? `${id}-colors` : undefined}
    value={value === undefined ? undefined : textOfValue(setting, value)}
    commit={(text) => change(valueOfText(setting, text))}
  />
  {#if isColor}
    <datalist id="{id}-colors">
      {#each COLORS as color (color)}<option>{color}</option>{/each}
    </datalist>
  {/if}
{/if}

<style>
  [type='checkbox'] {
    justify-self: start;
    width: 15px;
    height: 24px;
    margin: 0;
  }
</style>
