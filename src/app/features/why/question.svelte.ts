import type { Probe } from '../../../simulation/instruments/probe.ts';
import type { Explanation } from '../../../simulation/instruments/why.ts';
import { doc } from '../../state/document.svelte.ts';
import { run } from '../../state/run.svelte.ts';
import { shell } from '../../state/shell.svelte.ts';
import { workerApi } from '../../state/simulator.ts';
import type { WhyApi } from './worker.ts';

const api = workerApi<WhyApi>('why');

/** The net that the user asked about. Its answer follows steps and Rewind, for as long as the panel is open. */
class Question {
  probe = $state.raw<Probe>();
  private explanation = $state.raw<Explanation>();
  readonly answer = $derived(run.state === 'paused' && shell.panel === 'why' ? this.explanation : undefined);
  private isAsking = false;
  private isStale = false;

  constructor() {
    run.onReport('why', () => void this.refresh());
    doc.subscribe((change) => change === 'open' && (this.probe = this.explanation = undefined));
  }

  async ask(probe: Probe): Promise<void> {
    [this.probe, this.explanation, shell.panel] = [probe, undefined, 'why'];
    await run.pause();
    await this.refresh();
  }

  async refresh(): Promise<void> {
    const { probe } = this;
    if (!probe || run.state !== 'paused' || shell.panel !== 'why') return;
    this.isStale = this.isAsking;
    if (this.isAsking) return;
    this.isAsking = true;
    this.explanation = await api.explain(probe).catch(() => undefined);
    this.isAsking = false;
    if (this.isStale) await this.refresh();
  }
}

export const question = new Question();
