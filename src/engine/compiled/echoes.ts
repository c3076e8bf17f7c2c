/** An instant that is undone and run again would tell watchers and devices the same things twice. This drops them. */
export class Echoes {
  private told = new Map<unknown, number>();
  private expected = new Map<unknown, number>();

  /** What has been told so far will not be undone. */
  mark(): void {
    if (this.told.size > 0) this.told = new Map();
    if (this.expected.size > 0) this.expected = new Map();
  }

  /** All since the mark is going to happen again. */
  undo(): void {
    [this.expected, this.told] = [this.told, new Map()];
  }

  /** How many of the next `count` messages to a receiver it has had already. */
  among(receiver: unknown, count: number): number {
    const expected = this.expected.get(receiver) ?? 0;
    if (expected > 0) this.expected.set(receiver, expected - count);
    this.told.set(receiver, (this.told.get(receiver) ?? 0) + count);
    return Math.max(0, Math.min(expected, count));
  }
}
