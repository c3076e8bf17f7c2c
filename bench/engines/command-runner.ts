import { peakMegabytes, processorSeconds } from '../support/measure.ts';

// The `pharos` command, which ends by printing what it has used.

process.once('exit', () =>
  console.log(JSON.stringify({ seconds: processorSeconds(), megabytes: peakMegabytes() })),
);
await import('../../src/node/cli.ts');
