import { type Position, TestTextError } from '../source.ts';

export interface Word extends Position {
  readonly text: string;
  readonly quoted: boolean;
}

// Word processors curl quotes; they count as straight ones.
const WORD = /\s*(?:(#.*)|["“”]((?:[^"“”\\]|\\.)*)(["“”])?|(!=|<=|>=|[=<>]|(?:[^\s=<>!#"“”]|!(?!=))+))/uy;

export function wordsOf(source: string, line: number): Word[] {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(source); match && !match[1]; match = WORD.exec(source)) {
    const [whole, , quoted, closing, bare] = match;
    const column = WORD.lastIndex - whole.trimStart().length + 1;
    if (quoted !== undefined && !closing)
      throw new TestTextError({ line, column }, 'this text has no closing quote.');
    words.push({ line, column, text: bare ?? quoted.replace(/\\(.)/gu, '$1'), quoted: quoted !== undefined });
  }
  return words;
}

/** A name as a scenario must write it. */
export function quoteName(name: string): string {
  const isPlain =
    /^[^\s=<>!#"“”{}]+$/u.test(name) && !name.includes('..') && !['for', 'within', 'or'].includes(name);
  return isPlain ? name : `"${name.replace(/["“”\\]/g, '\\$&')}"`;
}

/** Reads the words of one line from left to right. */
export class Line {
  private index = 0;

  constructor(readonly words: readonly Word[]) {}

  peek(): Word | undefined {
    return this.words[this.index];
  }

  /** Takes the next word if it is one of these keywords. */
  take<Keyword extends string>(...keywords: readonly Keyword[]): Keyword | undefined {
    const word = this.peek();
    const keyword = word?.quoted ? undefined : keywords.find((each) => each === word?.text);
    if (keyword) this.index++;
    return keyword;
  }

  unexpected(wanted: string): TestTextError {
    const word = this.peek();
    if (word) return new TestTextError(word, `${wanted} should stand here, not "${word.text}".`);
    const { line, column, text, quoted } = this.words[this.words.length - 1];
    return new TestTextError(
      { line, column: column + text.length + (quoted ? 2 : 0) },
      `${wanted} is missing.`,
    );
  }

  /** Takes the next word as whatever `read` makes of it. */
  next<T>(wanted: string, read: (word: Word) => T | undefined): T {
    const word = this.peek();
    const value = word && read(word);
    if (value === undefined) throw this.unexpected(wanted);
    this.index++;
    return value;
  }

  end(): void {
    if (this.peek()) throw this.unexpected('the end of the line');
  }
}
