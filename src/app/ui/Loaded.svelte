<script lang="ts" generics="Props extends object">
  import { messageOf } from '../../base/problems.ts';
  import type { Lazy } from '../feature.ts';

  const { load, props }: { load: Lazy<Props>; props?: Props } = $props();
  const loader = $derived(load);
</script>

{#await loader() then { default: Content }}
  <Content {...props as Props} />
{:catch error}
  <p class="empty" role="alert">This part of Pharos could not be loaded: {messageOf(error)}</p>
{/await}
