import type { Snapshot } from '../worker/protocol.ts';

const HOLD_MS = 1500;

/** Keeps the reason for a slow run on show for a while, so that it does not flicker while the engines take turns. */
export class HeldReason {
  private reason: string | undefined;
  private seenAt = 0;

  after({ whySlow, running, wall }: Pick<Snapshot, 'whySlow' | 'running' | 'wall'>): string | undefined {
    if (whySlow !== undefined) [this.reason, this.seenAt] = [whySlow, wall];
    else if (!running || wall - this.seenAt > HOLD_MS) this.reason = undefined;
    return this.reason;
  }
}
