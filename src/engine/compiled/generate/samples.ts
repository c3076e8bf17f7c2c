import type { Code, Emit } from '../wasm/code.ts';
import { type OutputBuffer, RUN_BYTES } from './control.ts';

// A sample cell's buffer holds `Runs`. A video signal mostly stays the same from one sample to the next.

/** Where a run's count lies, after its word. */
const COUNT_OFFSET = 4;

/** Adds `count` samples of the local `word`. */
export function appendRun(code: Code, { cursor, start }: OutputBuffer, word: number, count: Emit): void {
  const last = code.load(cursor).i32(RUN_BYTES).op('i32.sub').hold('i32');
  code.get(last).access('i32', 'load', 0).get(word).op('i32.eq');
  code.get(last).i32(start).op('i32.ge_u').op('i32.and');
  const lengthen = (): void => {
    code.get(last).get(last).access('i32', 'load', COUNT_OFFSET);
    count();
    code.op('i32.add').access('i32', 'store', COUNT_OFFSET);
  };
  const begin = (): void => {
    code.get(last).get(word).access('i32', 'store', RUN_BYTES).get(last);
    count();
    code.access('i32', 'store', RUN_BYTES + COUNT_OFFSET).update(cursor, 'add', RUN_BYTES);
  };
  code.when(lengthen, begin);
}

/** Sets the local `isFull` if the buffer is full. */
export function noteIfFull(code: Code, { cursor, full }: OutputBuffer, isFull: number): void {
  code.load(cursor).i32(full).op('i32.ge_u').get(isFull).op('i32.or').set(isFull);
}
