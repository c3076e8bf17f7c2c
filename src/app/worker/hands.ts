import { type Bits, bitsOf } from '../../base/bits.ts';
import type { Time } from '../../base/time.ts';
import type { Session } from '../../simulation/session.ts';
import type { Gesture } from './protocol.ts';
import { samplingPeriod } from './sampling.ts';

type Hold = Extract<Gesture, { kind: 'hold' }>;

/** The presses and releases of one button that wait until the circuit has seen the last one. */
interface Queue {
  readonly waiting: Hold[];
  readonly period: Time;
  changedAt: Time;
  due: Time;
}

/** Clicks past these are dropped, so that a slow circuit does not lag behind for long. */
const MOST_WAITING = 3;

/** Works the controls of one session. */
export class Hands {
  private readonly queues = new Map<string, Queue>();

  /** `shortestPress` is in simulated time. */
  constructor(
    private readonly session: Session,
    private readonly shortestPress: () => Time,
  ) {}

  work(gesture: Gesture): void {
    if (gesture.kind === 'key') this.session.apply(gesture);
    else if (gesture.kind === 'number') this.set(gesture.path, (bits) => bitsOf(gesture.value, bits.length));
    else if (gesture.kind === 'toggle') this.setBit(gesture.path, gesture.bit, (was) => !was);
    else this.enqueue(gesture);
  }

  /** When the next waiting change is to be made. */
  nextDue(): Time | undefined {
    let first: Time | undefined;
    for (const { waiting, due } of this.queues.values()) {
      if (waiting.length > 0 && (first === undefined || due < first)) first = due;
    }
    return first;
  }

  workThoseDue(): void {
    const { time } = this.session;
    for (const queue of this.queues.values()) {
      // After a Rewind, the last change lies in the future.
      while (queue.waiting.length > 0 && (queue.due <= time || time < queue.changedAt)) {
        const [{ path, bit, down }] = queue.waiting.splice(0, 1);
        this.setBit(path, bit, () => down);
        const shortest = down ? this.shortestPress() : 0n;
        queue.changedAt = time;
        queue.due = time + (shortest > queue.period ? shortest : queue.period);
      }
    }
  }

  /** What has yet to be done, for the session that follows an edit. */
  waiting(): Gesture[] {
    return [...this.queues.values()].flatMap((queue) => queue.waiting);
  }

  private enqueue(hold: Hold): void {
    const key = JSON.stringify([hold.path, hold.bit]);
    const cell = this.cellAt(hold.path);
    if (cell === undefined) return;
    const queue = this.queues.get(key) ?? {
      waiting: [],
      period: samplingPeriod(this.session.design.netlist, cell),
      changedAt: 0n,
      due: 0n,
    };
    this.queues.set(key, queue);
    if (queue.waiting.push(hold) > MOST_WAITING) queue.waiting.length -= 2;
    this.workThoseDue();
  }

  private cellAt(path: readonly string[]): number | undefined {
    return this.session.parts.at(path)?.cells.get('value');
  }

  private set(path: readonly string[], change: (bits: Bits) => Bits): void {
    const cell = this.cellAt(path);
    if (cell === undefined) return;
    const { session } = this;
    session.apply({ kind: 'set', path, bits: change(session.read(session.parts.outputOf(cell))) });
  }

  private setBit(path: readonly string[], bit: number, change: (was: boolean) => boolean): void {
    this.set(path, (bits) => {
      const at = bits.length - 1 - bit;
      return bits.slice(0, at) + Number(change(bits[at] === '1')) + bits.slice(at + 1);
    });
  }
}
