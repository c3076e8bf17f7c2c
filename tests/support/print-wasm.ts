import { times } from '../../src/base/lists.ts';
import type { Code } from '../../src/engine/compiled/wasm/code.ts';
import { COPY_SUFFIX, OPCODES, TYPE_CODES } from '../../src/engine/compiled/wasm/instructions.ts';
import { FIRST_FUNCTION, type WasmModule } from '../../src/engine/compiled/wasm/module.ts';

function namesByCode(codes: Record<string, number>): Map<number, string> {
  return new Map(Object.entries(codes).map(([name, code]) => [code, name]));
}

const INSTRUCTIONS = namesByCode(OPCODES);
const TYPES = namesByCode(TYPE_CODES);

function printBody(code: Code, labelOf: (index: number) => string): string[] {
  const bytes = code.bytes.written;
  let position = 0;
  const number = (signed = false): bigint => {
    let [value, bits] = [0n, 0];
    for (let more = true; more; bits += 7) {
      more = bytes[position] > 0x7f;
      value |= BigInt(bytes[position++] & 0x7f) << BigInt(bits);
    }
    return signed ? BigInt.asIntN(bits, value) : value;
  };
  const operandOf = (name: string): string => {
    if (/^(block|loop|if)$/.test(name)) {
      const type = TYPES.get(bytes[position++]);
      return type === 'none' ? '' : ` (result ${type})`;
    }
    if (name === 'memory.copy') position += COPY_SUFFIX.length;
    if (name === 'call') return ` ${labelOf(Number(number()) - FIRST_FUNCTION)}`;
    if (name === 'br_table') return times(Number(number()) + 1, () => ` ${number()}`).join('');
    if (/^(br|local)/.test(name)) return ` ${number()}`;
    if (name.endsWith('.const')) return ` ${number(true)}`;
    if (!/\.(load|store)$/.test(name)) return '';
    const [, offset] = [number(), number()];
    return ` offset=${offset}`;
  };

  const lines: string[] = [];
  for (let depth = 2; position < bytes.length;) {
    const name = INSTRUCTIONS.get(bytes[position++]) ?? '?';
    if (/^(end|else)$/.test(name)) depth--;
    lines.push('  '.repeat(depth) + name + operandOf(name));
    if (/^(block|loop|if|else)$/.test(name)) depth++;
  }
  return lines;
}

/** A module in WebAssembly's text format. */
export function printModule({ functions }: WasmModule): string {
  const labelOf = (index: number): string => (index < 0 ? '$callOut' : `$${functions[index].name}_${index}`);
  const lines = functions.flatMap((code, index) => [
    `  (func ${labelOf(index)}${code.counts ? ' (param i32) (result i32)' : ''}`,
    ...(code.locals.length > 0
      ? [`    (local ${code.locals.map((type) => (type === TYPE_CODES.i32 ? 'i32' : 'i64')).join(' ')})`]
      : []),
    ...printBody(code, labelOf),
    '  )',
  ]);
  const imports = ['"memory" (memory 1)', '"callOut" (func $callOut (param i32) (result i32))'];
  return ['(module', ...imports.map((what) => `  (import "circuit" ${what})`), ...lines, ')', ''].join('\n');
}
