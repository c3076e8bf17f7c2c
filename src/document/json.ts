import { findNodeAtLocation, type ParseErrorCode, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { CircuitError } from '../base/problems.ts';
import { describeOffset } from '../base/text.ts';

export type JsonPath = readonly (string | number)[];

const DEEPEST = 32;
const SPACE = 0x20;

const SYNTAX_FAULTS: Readonly<Record<string, string>> = {
  InvalidSymbol: 'this is not JSON; names and text need straight double quotes',
  InvalidNumberFormat: 'this is not a number as JSON writes it',
  PropertyNameExpected: 'a name in double quotes should stand here (is there a comma too many?)',
  ValueExpected: 'a value should stand here (is there a comma too many?)',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more text after the end of the circuit',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'this text has no closing quote',
};

/** Throws at the first fault, among them a repeated name, which `JSON.parse` would drop in silence. */
function checkSyntax(text: string): void {
  const fail = (offset: number, cause: string): never => {
    throw new CircuitError(`${describeOffset(text, offset)}: ${cause}.`);
  };
  const open: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Set()) > DEEPEST) fail(offset, 'brackets are nested too deeply');
  };
  const onObjectProperty = (name: string, offset: number): void => {
    const names = open[open.length - 1];
    if (names.has(name)) fail(offset, `"${name}" is given twice`);
    names.add(name);
  };
  const onError = (code: ParseErrorCode, offset: number, length: number): void => {
    const isCutOff =
      open.length > 0 && offset + length >= text.trimEnd().length && !/^[}\]]/.test(text.slice(offset));
    const cause = SYNTAX_FAULTS[printParseErrorCode(code)] ?? 'this is not valid JSON';
    fail(offset, isCutOff ? 'the file ends too early' : cause);
  };
  const leave = (): void => void open.pop();
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  visit(text, { ...visitor, onObjectProperty, onError }, { disallowComments: true });
}

/** At least the number of properties in valid JSON, and more only where a string has a colon after a quote. */
function countColons(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= SPACE) before--;
    if (text[before] === '"') count++;
  }
  return count;
}

/** Counts the properties of all objects in a value; NaN if it is nested too deeply. */
function countNames(value: unknown, depth = 1): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > DEEPEST) return NaN;
  let count = 0;
  if (Array.isArray(value))
    for (let at = 0; at < value.length; at++) count += countNames(value[at], depth + 1);
  else for (const name in value) count += 1 + countNames((value as Record<string, unknown>)[name], depth + 1);
  return count;
}

/** Tries `JSON.parse` first. The slower parser, which gives positions, runs only if something is wrong. */
export function parseJson(text: string): unknown {
  if (text.trim() === '') throw new CircuitError('the file is empty.');
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    checkSyntax(text);
    throw new CircuitError(`this is not valid JSON: ${(error as SyntaxError).message}.`);
  }
  if (countNames(data) !== countColons(text)) checkSyntax(text);
  return data;
}

/** Gives `line 3, column 7` for a path, or for the nearest value above it that the text has. */
export function locatorFor(text: string): (path: JsonPath) => string {
  const tree = parseTree(text);
  return (path) => {
    for (let length = path.length; tree && length >= 0; length--) {
      const node = findNodeAtLocation(tree, path.slice(0, length));
      if (node) return describeOffset(text, (node.parent?.type === 'property' ? node.parent : node).offset);
    }
    return describeOffset(text, 0);
  };
}
