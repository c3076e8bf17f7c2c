import { MILLISECOND, SECOND, type Time } from '../../src/base/time.ts';
import { readCircuit } from '../../src/node/read.ts';
import { Analyser } from '../../src/simulation/instruments/analyser.ts';
import { watchBreakpoints } from '../../src/simulation/instruments/breakpoints.ts';
import { Timeline } from '../../src/simulation/instruments/timeline.ts';
import { Session } from '../../src/simulation/session.ts';
import type { Suite } from '../suite.ts';
import { processorSeconds } from '../support/measure.ts';
import { printTargets, type Target } from '../support/table.ts';

const SLICES = 600;

/** Two sessions take turns, a slice of a few milliseconds each, so that both meet the same machine. */
async function costOf(name: string, engine: 'event' | 'compiled', slice: Time): Promise<Target> {
  const circuit = await readCircuit(`circuits/${name}.pharos.json`);
  const [bare, fitted] = [await Session.start(circuit, { engine }), await Session.start(circuit, { engine })];
  const timeline = new Timeline(fitted);
  new Analyser(fitted, timeline).setProbes([]);
  watchBreakpoints(fitted, [], true, () => fitted.halt());
  const seconds = [0, 0];
  for (let round = -SLICES / 4; round < SLICES; round++) {
    [bare, fitted].forEach((session, index) => {
      const began = processorSeconds();
      session.advance(session.time + slice);
      if (session === fitted) timeline.keepUp();
      if (round >= 0) seconds[index] += processorSeconds() - began;
    });
  }
  return {
    measure: `${name} on the ${engine} engine, nothing probed`,
    value: 100 * (seconds[1] / seconds[0] - 1),
    unit: '%',
    atMost: 5,
  };
}

export default {
  title: 'What the instruments cost',
  async run() {
    printTargets([
      await costOf('ludo', 'event', 10n * SECOND),
      await costOf('pacman', 'compiled', 8n * MILLISECOND),
    ]);
  },
} satisfies Suite;
