<script lang="ts">
  import { ROOT_ATTRIBUTES } from '../../schematic/elements.ts';
  import { sceneOf } from '../../schematic/scene.ts';
  import { features } from '../feature.ts';
  import { doc } from '../state/document.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Layer from './Layer.svelte';
  import Picture from './Picture.svelte';
  import Viewport from './Viewport.svelte';

  const overlays = features.flatMap((feature) => feature.overlays ?? []);
  const scene = $derived(sceneOf(doc.circuit, view.sheet));
</script>

<Viewport label="Sheet {view.sheet.name}" content={scene.bounds}>
  <Picture {scene} />
  <Layer passive {...ROOT_ATTRIBUTES}>
    {#each overlays as Overlay (Overlay)}<Overlay />{/each}
  </Layer>
</Viewport>
