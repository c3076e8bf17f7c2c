import { type Remote, wrap } from 'comlink';
import { CircuitError } from '../../base/problems.ts';
import { Listeners } from './listeners.ts';

/** What calls reject with when their Worker is ended under them. */
export class Interrupted extends Error {}

/** It was ended on purpose, so there is nothing to tell the user. */
export class Cancelled extends Interrupted {}

/** A comlink Worker that is started when it is needed, and started anew after it has crashed or been ended. */
export class RemoteWorker<Calls> {
  readonly crashes = new Listeners<[message: string]>();
  /** What it posts of its own accord. */
  readonly messages = new Listeners<[data: unknown]>();
  /** Told after it has been ended, when all that it held is gone. */
  readonly ends = new Listeners();

  private current?: { readonly worker: Worker; readonly calls: Remote<Calls> };
  private readonly pending = new Set<(error: Error) => void>();

  constructor(private readonly create: () => Worker) {}

  call<Result>(use: (calls: Remote<Calls>) => Promise<Result>): Promise<Result> {
    const { calls } = (this.current ??= this.launch());
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      use(calls)
        .then(resolve, (error: Error) =>
          reject(error.name === 'CircuitError' ? new CircuitError(error.message) : error),
        )
        .finally(() => this.pending.delete(reject));
    });
  }

  end(): void {
    this.close(new Cancelled('The work was cancelled.'));
  }

  private close(reason: Interrupted): void {
    if (!this.current) return;
    this.current.worker.terminate();
    this.current = undefined;
    for (const reject of this.pending) reject(reason);
    this.pending.clear();
    this.ends.tell();
  }

  private launch(): { worker: Worker; calls: Remote<Calls> } {
    const worker = this.create();
    worker.addEventListener('message', ({ data }) => this.messages.tell(data));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const message = event.message ?? 'it could not be loaded';
      this.close(new Interrupted(`The Worker crashed (${message}). Your circuit is unharmed.`));
      this.crashes.tell(message);
    });
    return { worker, calls: wrap<Calls>(worker) };
  }
}
