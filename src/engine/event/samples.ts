import type { Runs } from '../../base/runs.ts';
import type { EngineListener } from '../engine.ts';

const BATCH = 4096;

/** Gathers what the sample cells take, to hand it over in batches. */
export class SampleBuffer {
  private readonly batches = new Map<number, { runs: Runs; used: number }>();
  private empty = true;

  constructor(private readonly listener: EngineListener) {}

  add(cell: number, word: number): void {
    let batch = this.batches.get(cell);
    if (!batch) this.batches.set(cell, (batch = { runs: new Uint32Array(BATCH), used: 0 }));
    batch.runs[batch.used++] = word;
    batch.runs[batch.used++] = 1;
    this.empty = false;
    if (batch.used === BATCH) this.flush();
  }

  flush(): void {
    if (this.empty) return;
    this.empty = true;
    for (const [cell, batch] of this.batches) {
      const runs = batch.runs.subarray(0, batch.used);
      batch.used = 0;
      if (runs.length > 0) this.listener.samples(cell, runs);
    }
  }
}
