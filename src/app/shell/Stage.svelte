<script lang="ts">
  import Schematic from '../canvas/Schematic.svelte';
  import { FIT, ZOOM_IN, ZOOM_OUT } from '../commands/zooming.ts';
  import { sheetViewFor } from '../feature.ts';
  import { camera, NATURAL_SCALE } from '../state/camera.svelte.ts';
  import { doc } from '../state/document.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import CommandButton from '../ui/CommandButton.svelte';
  import Loaded from '../ui/Loaded.svelte';
  import Breadcrumb from './Breadcrumb.svelte';

  const otherView = $derived(sheetViewFor(view.sheet));
</script>

<div class="stage">
  {#if doc.opened}
    {#if otherView}<Loaded load={otherView} />{:else}<Schematic />{/if}
    <Breadcrumb />
    <div class="zoom floating" role="group" aria-label="Zoom">
      <CommandButton command={ZOOM_OUT} />
      <span>{Math.round((100 * camera.shot.scale) / NATURAL_SCALE)}%</span>
      <CommandButton command={ZOOM_IN} />
      <CommandButton command={FIT} />
    </div>
  {/if}
</div>

<style>
  .stage {
    position: relative;
    flex: 1;
    min-height: 0;
    background: var(--sheet-paper);
  }
  .zoom {
    position: absolute;
    bottom: 10px;
    left: 10px;
    display: flex;
    align-items: center;
    padding: 2px;
  }
  span {
    width: 40px;
    color: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
</style>
