import { type OutputBuffer, RUN_BYTES } from '../generate/control.ts';
import { appendRun, noteIfFull } from '../generate/samples.ts';
import type { Code } from '../wasm/code.ts';
import type { TermCode } from './term-code.ts';
import type { Term } from './terms.ts';

/** The code for what one sample cell takes in each period of a stretch. Making it works the samples out. */
export class PeriodSamples {
  /** Locals. The word of a sample that is not enabled means nothing. */
  private readonly held: readonly { readonly enable: number; readonly word: number }[];
  /** The local that counts the enabled samples. */
  private readonly count: number;
  /** The local that is not 0 if a sample is enabled and the words are not all equal. */
  private readonly areMixed: number;

  constructor(
    private readonly code: Code,
    private readonly terms: TermCode,
    private readonly buffer: OutputBuffer,
    samples: readonly { readonly enable: Term; readonly data: Term }[],
  ) {
    const held = (this.held = samples.map(({ enable, data }) => {
      const locals = { enable: terms.push(enable).hold('i32'), word: code.local('i32') };
      const workOut = (): Code => terms.push(data, 'i32').set(locals.word);
      if (enable.kind === 'steady' && enable.node.value === 1n) workOut();
      else code.get(locals.enable).when(terms.branch(workOut));
      return locals;
    }));
    code.i32(0);
    for (const { enable } of held) code.get(enable).op('i32.add');
    this.count = code.hold('i32');
    code.i32(0);
    for (const { word } of held.slice(1)) code.get(word).get(held[0].word).op('i32.xor').op('i32.or');
    this.areMixed = code.i32(0).get(this.count).op('select').hold('i32');
  }

  /** Mixed samples make runs in every period, so the stretch must end where the buffer does. */
  fitStretch(): void {
    const { code, buffer, held } = this;
    code.get(this.areMixed).when(() => {
      code.i32(buffer.full).load(buffer.cursor).op('i32.sub');
      code
        .i32(RUN_BYTES * held.length)
        .op('i32.div_u')
        .convert('i32', 'i64');
      this.terms.narrow();
    });
  }

  /** For the whole stretch. It sets the local `isFull` if the buffer is full. */
  append(isFull: number): void {
    const { code, buffer, held, count } = this;
    const periods = code.get(this.terms.slack).convert('i64', 'i32').i32(1).op('i32.add').hold('i32');
    const oneByOne = (): Code =>
      code.repeat(() => {
        for (const { enable, word } of held)
          code.get(enable).when(() => appendRun(code, buffer, word, () => code.i32(1)));
        code.get(periods).i32(1).op('i32.sub').tee(periods);
      });
    const asOne = (): void =>
      appendRun(code, buffer, held[0].word, () => code.get(periods).get(count).op('i32.mul'));
    code.get(count).when(held.length > 1 ? () => code.get(this.areMixed).when(oneByOne, asOne) : asOne);
    noteIfFull(code, buffer, isFull);
  }
}
