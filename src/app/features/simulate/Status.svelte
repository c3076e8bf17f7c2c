<script lang="ts">
  import { formatDuration } from '../../../base/time.ts';
  import { getEditor } from '../../context.ts';
  import { describeSpeed } from '../../shell/speeds.ts';
  import { showRunSettings, toggleTiming } from './settings.ts';
  import { timeText } from './time-text.ts';
  import { whySlow } from './why-slow.ts';

  const editor = getEditor();
  const { doc, run } = editor;

  /** Below this share of the wanted speed, the circuit is said to lag. */
  const KEEPING_UP = 0.9;
  const WORDS = { stopped: 'Stopped', running: 'Running', paused: 'Paused' };

  const time = $derived(timeText(editor));
  const lagging = $derived(run.speed < Infinity && (run.reached ?? Infinity) < run.speed * KEEPING_UP);
  const reason = $derived(whySlow(editor));
  /** The reason is shown only while the run is held back. */
  const isHeldBack = $derived(
    run.state === 'running' && (lagging || (run.speed === Infinity && !!editor.analyser.report?.period)),
  );
</script>

<span class="state {run.state}" role="status">{WORDS[run.state]}</span>
{#if run.live}
  <span class="time" title="Simulated time: {formatDuration(run.time)}" data-status="time">{time}</span>
  {#if run.reached !== undefined}
    <span class={['speed', { warning: lagging }]} title="Speed reached" data-status="speed">
      {describeSpeed(run.reached)}
    </span>
  {/if}
{/if}
{#if reason && isHeldBack}
  <button
    class="button quiet advice"
    title={reason}
    data-status="advice"
    onclick={() => showRunSettings(editor)}
  >
    <span class="warning">{reason.split('. ').at(-1)}</span>
  </button>
{/if}
{#if run.engine}
  <button
    class="button quiet"
    title={run.whyNotCompiled}
    data-status="engine"
    onclick={() => showRunSettings(editor)}
  >
    {run.engine === 'event' ? 'Event' : 'Compiled'} engine
  </button>
{/if}
{#if run.seed !== undefined}
  <button class="button quiet" data-status="seed" onclick={() => showRunSettings(editor)}>
    Seed {run.seed}
  </button>
{/if}
<button
  class="button quiet"
  title="Switch between ideal timing and a delay in each part"
  onclick={() => toggleTiming(editor)}
>
  {doc.circuit.timing === 'timed' ? 'Timed' : 'Ideal timing'}
</button>

<style>
  span {
    padding: 0 4px;
    font-variant-numeric: tabular-nums;
  }
  .state::before {
    display: inline-block;
    width: 7px;
    height: 7px;
    margin: 0 6px 1px 0;
    border-radius: 50%;
    background: var(--line-strong);
    content: '';
  }
  .running::before {
    background: var(--good);
  }
  .paused::before {
    background: var(--warning);
  }
  .advice {
    flex: 1;
    order: -1;
    justify-content: flex-end;
    contain: inline-size;
  }
  .advice span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  /* The engine's button opens the same dialog. */
  @media (width < 1400px) {
    .advice ~ [data-status='seed'] {
      display: none;
    }
  }
  .time {
    min-width: 62px;
    color: var(--text);
    text-align: end;
  }
  .speed {
    min-width: 50px;
    text-align: end;
  }
</style>
