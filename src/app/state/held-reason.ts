import type { Snapshot } from '../worker/protocol.ts';

const HOLD_MS = 1500;

/** Keeps a reason for the event engine on show for a while, so that it does not flicker while the engines take turns. */
export class HeldReason {
  private reason: string | undefined;
  private seenAt = 0;

  after({
    whyNotCompiled,
    running,
    wall,
  }: Pick<Snapshot, 'whyNotCompiled' | 'running' | 'wall'>): string | undefined {
    if (whyNotCompiled !== undefined) [this.reason, this.seenAt] = [whyNotCompiled, wall];
    else if (!running || wall - this.seenAt > HOLD_MS) this.reason = undefined;
    return this.reason;
  }
}
