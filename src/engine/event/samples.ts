import type { EngineListener } from '../engine.ts';

const BATCH = 4096;

/** Gathers what the sample cells take, to hand it over in batches. */
export class SampleBuffer {
  private readonly batches = new Map<number, { words: Uint32Array; count: number }>();
  private empty = true;

  constructor(private readonly listener: EngineListener) {}

  add(cell: number, word: number): void {
    let batch = this.batches.get(cell);
    if (!batch) this.batches.set(cell, (batch = { words: new Uint32Array(BATCH), count: 0 }));
    batch.words[batch.count++] = word;
    this.empty = false;
    if (batch.count === BATCH) this.flush();
  }

  flush(): void {
    if (this.empty) return;
    this.empty = true;
    for (const [cell, batch] of this.batches) {
      const words = batch.words.subarray(0, batch.count);
      batch.count = 0;
      if (words.length > 0) this.listener.samples(cell, words);
    }
  }
}
