import { onDestroy } from 'svelte';
import { RemoteWorker } from '../../state/remote.ts';
import type { ExportCalls } from './export.worker.ts';

/** A Worker that lasts as long as the dialog that asks for it, so closing that cancels its work. */
export function dialogExporter(): RemoteWorker<ExportCalls> {
  const exporter = new RemoteWorker<ExportCalls>(
    () => new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' }),
  );
  onDestroy(() => exporter.end());
  return exporter;
}
