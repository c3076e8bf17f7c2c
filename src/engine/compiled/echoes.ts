/** What one watcher or device has been told since mark number `mark`. */
interface Tally {
  mark: number;
  told: number;
  /** How many of the next messages it has had already. */
  expected: number;
}

/** An instant that is undone and run again would tell watchers and devices the same things twice. This drops them. */
export class Echoes {
  private marks = 0;
  private undoneMark = -1;

  /** What has been told so far will not be undone. */
  mark(): void {
    this.marks++;
  }

  /** All since the mark is going to happen again. */
  undo(): void {
    this.undoneMark = this.marks++;
  }

  /** For one receiver: says how many of the next `count` messages it has had already. */
  filter(): (count: number) => number {
    const tally: Tally = { mark: this.marks, told: 0, expected: 0 };
    return (count) => {
      if (tally.mark !== this.marks) {
        const isRerun = tally.mark === this.undoneMark && this.marks === this.undoneMark + 1;
        tally.expected = isRerun ? tally.told : 0;
        tally.told = 0;
        tally.mark = this.marks;
      }
      const echoes = Math.min(tally.expected, count);
      tally.expected -= echoes;
      tally.told += count;
      return echoes;
    };
  }
}
