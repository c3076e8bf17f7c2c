import type { SimulationCalls } from '../worker/simulation.worker.ts';
import { RemoteWorker } from './remote.ts';

export const simulator = new RemoteWorker<SimulationCalls>(
  () => new Worker(new URL('../worker/simulation.worker.ts', import.meta.url), { type: 'module' }),
);

type Promised<Api> = {
  readonly [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The `api` of `features/NAME/worker.ts`. `simulator.ends` tells when what it held has been lost. */
export function workerApi<Api extends object>(name: string): Promised<Api> {
  return new Proxy({} as Promised<Api>, {
    get:
      (_target, method: string) =>
      (...args: unknown[]) =>
        simulator.call((calls) => calls.feature(name, method, args)),
  });
}
