import type { Code, Emit } from '../wasm/code.ts';
import { type OutputBuffer, RUN_BYTES } from './control.ts';

// A sample cell's buffer holds `Runs`. A video signal mostly stays the same from one sample to the next.

/** Adds `count` samples of the local `word`. */
export function appendRun(code: Code, { cursor, start }: OutputBuffer, word: number, count: Emit): void {
  const last = code.load(cursor).i32(RUN_BYTES).op('i32.sub').hold('i32');
  code.get(last).access('i32', 'load', 0).get(word).op('i32.eq');
  code.get(last).i32(start).op('i32.ge_u').op('i32.and');
  const lengthen = (): void => {
    code.get(last).get(last).access('i32', 'load', 4);
    count();
    code.op('i32.add').access('i32', 'store', 4);
  };
  const begin = (): void => {
    code.get(last).get(word).access('i32', 'store', RUN_BYTES).get(last);
    count();
    code.access('i32', 'store', RUN_BYTES + 4).update(cursor, 'add', RUN_BYTES);
  };
  code.when(lengthen, begin);
}
