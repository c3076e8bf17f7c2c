import type { Probe } from '../../../simulation/instruments/probe.ts';
import { busOf } from '../../../simulation/instruments/probing.ts';
import { explain, type Explanation } from '../../../simulation/instruments/why.ts';
import type { WorkerFeature, WorkerHost } from '../../worker/feature.ts';

export interface WhyApi {
  /** Undefined while stopped, or if there is no such net. */
  explain(probe: Probe): Explanation | undefined;
}

export default (host: WorkerHost): WorkerFeature<WhyApi> => ({
  api: {
    explain(probe) {
      const { session } = host;
      const bus = session && busOf(session.design, probe);
      return bus && explain(session, bus);
    },
  },
  frame: () => true,
});
