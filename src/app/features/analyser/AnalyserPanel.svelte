<script lang="ts">
  import ChevronFirst from '@lucide/svelte/icons/chevron-first';
  import ChevronLast from '@lucide/svelte/icons/chevron-last';
  import Download from '@lucide/svelte/icons/download';
  import Maximize from '@lucide/svelte/icons/maximize';
  import OctagonPause from '@lucide/svelte/icons/octagon-pause';
  import Pipette from '@lucide/svelte/icons/pipette';
  import X from '@lucide/svelte/icons/x';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import ZoomOut from '@lucide/svelte/icons/zoom-out';
  import { untrack } from 'svelte';
  import { formatDuration } from '../../../base/time.ts';
  import { compareText } from '../../../base/words.ts';
  import { isAutomaticName } from '../../../document/names.ts';
  import { machineNets } from '../../../machine/codes.ts';
  import { probeKey } from '../../../simulation/instruments/probe.ts';
  import { getEditor } from '../../context.ts';
  import { download } from '../../download.ts';
  import { netNamesOf } from '../../tools/naming.ts';
  import { describeBreakpoint } from './breaking.ts';
  import Lanes from './Lanes.svelte';
  import type { Waveforms } from './painter.ts';
  import { isGone } from '../../analyser/following.ts';
  import RewindSlider from '../../analyser/RewindSlider.svelte';
  import { WaveView } from '../../analyser/wave-view.svelte.ts';
  import Waves from './Waves.svelte';
  import { byKind } from '../../../document/sheet-kinds.ts';

  const editor = getEditor();
  const { analyser, doc, run, selection, toasts, view } = editor;
  const waveView = editor.service(WaveView);

  let picture = $state.raw<Waveforms>();
  /** The lane whose edges the cursor jumps to; all, if none is chosen. */
  let chosen = $state<string>();
  let picking = $state(analyser.lanes.length === 0);

  const nets = $derived(
    byKind(view.sheet, {
      schematic: ({ parts }) =>
        [...netNamesOf(parts)].sort(
          (a, b) => Number(isAutomaticName(a)) - Number(isAutomaticName(b)) || compareText(a, b),
        ),
      machine: (sheet) => [machineNets(sheet).state, ...machineNets(sheet).ports.values()],
      code: () => [],
    }),
  );
  const apart = $derived(waveView.mark === undefined ? undefined : waveView.mark - waveView.cursor);

  const TOOLS = [
    { title: 'Previous edge', icon: ChevronFirst, act: () => jump(-1) },
    { title: 'Next edge', icon: ChevronLast, act: () => jump(1) },
    { title: 'Show less time', icon: ZoomIn, act: () => waveView.zoom(0.5) },
    { title: 'Show more time', icon: ZoomOut, act: () => waveView.zoom(2) },
    { title: 'Show all the time', icon: Maximize, act: () => waveView.fit() },
    { title: 'Export as VCD', icon: Download, act: exportVcd },
  ];

  function add(name: string): void {
    if (view.path) analyser.add({ path: view.path, name });
  }

  function jump(direction: 1 | -1): Promise<void> {
    const probes = waveView.lanes.map(({ probe }) => probe);
    const one = probes.filter((probe) => probeKey(probe) === chosen);
    return waveView.jump(direction, one.length > 0 ? one : probes);
  }

  async function exportVcd(): Promise<void> {
    const text = await analyser.api.vcd(waveView.ofTest);
    if (text) download(`${doc.name}.vcd`, text);
    else toasts.show('Nothing is recorded yet. Run the circuit first.');
  }

  /** M marks the cursor after a drag of Rewind too, and does not go on to a control with that key. */
  function markByKey(event: KeyboardEvent): void {
    if (event.key !== 'm' || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement)
      return;
    event.preventDefault();
    waveView.mark = waveView.cursor;
  }

  function leaveTest(): void {
    analyser.test = undefined;
    waveView.reset();
  }

  $effect(() => {
    const { net } = selection;
    if (net !== undefined) untrack(() => picking && add(net));
  });

  $effect(() => {
    if (run.state === 'running' && !waveView.ofTest) waveView.follow();
  });
</script>

<div class="bar" role="presentation" onkeydown={markByKey}>
  {#if analyser.test}
    <strong class="clipped">{analyser.test.title}</strong>
    <button class="button" onclick={leaveTest}>Leave the test</button>
  {:else}
    <select
      aria-label="Add a net of this sheet"
      disabled={!view.path}
      onchange={({ currentTarget }) => {
        add(currentTarget.value);
        currentTarget.value = '';
      }}
    >
      <option value="">Add a net…</option>
      {#each nets as net (net)}<option>{net}</option>{/each}
    </select>
    <button
      class="button quiet"
      aria-pressed={picking}
      title="A click on a wire or label adds its net"
      onclick={() => (picking = !picking)}
    >
      <Pipette size={14} /> Pick
    </button>
    <RewindSlider />
  {/if}
  <span class="times mono">
    <span data-cursor>{formatDuration(waveView.cursor, 6)}</span>
    {#if apart !== undefined}<span class="warning" data-apart>
        Δ {formatDuration(apart < 0n ? -apart : apart, 6)}
      </span>{/if}
  </span>
  {#each TOOLS as { title, icon: Icon, act } (title)}
    <button
      class="icon-button"
      {title}
      aria-label={title}
      disabled={waveView.lanes.length === 0}
      onclick={() => toasts.attempt(act)}
    >
      <Icon size={15} />
    </button>
  {/each}
</div>

{#if analyser.breakpoints.length > 0 && !analyser.test}
  <div class="bar breakpoints">
    <OctagonPause size={14} />
    {#each analyser.breakpoints as breakpoint (breakpoint)}
      <button
        class="button quiet"
        aria-label="Remove the breakpoint {describeBreakpoint(breakpoint)}"
        onclick={() =>
          analyser.change({ breakpoints: analyser.breakpoints.filter((other) => other !== breakpoint) })}
      >
        {describeBreakpoint(breakpoint)}{isGone(run.circuit, breakpoint.probe) ? ' (no such net)' : ''}
        <X size={13} />
      </button>
    {/each}
  </div>
{/if}

{#if waveView.lanes.length > 0}
  <div class="scroller">
    <div class="columns">
      <Lanes {picture} bind:chosen />
      <Waves bind:picture {jump} />
    </div>
  </div>
{:else}
  <p class="empty">
    Click a wire or a label, on any sheet, to see its waveform. Then drag in it to rewind the whole circuit,
    Shift-drag to measure, and turn the wheel to zoom.
  </p>
{/if}

<style>
  .bar {
    flex-wrap: wrap;
    row-gap: 0;
  }
  select {
    width: 130px;
  }
  .times {
    display: flex;
    justify-content: end;
    gap: 12px;
    min-width: 90px;
    margin: 0 6px 0 auto;
    white-space: nowrap;
  }
  .breakpoints {
    padding-block: 0;
    color: var(--warning);
  }
  .scroller {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
  }
  .columns {
    display: flex;
    min-height: 100%;
  }
</style>
