/** The WebAssembly instructions that the compiled engine uses, by their names in the text format. */
export const OPCODES = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  br_if: 0x0d,
  br_table: 0x0e,
  return: 0x0f,
  call: 0x10,
  select: 0x1b,
  'local.get': 0x20,
  'local.set': 0x21,
  'local.tee': 0x22,
  'i32.load': 0x28,
  'i64.load': 0x29,
  'i32.store': 0x36,
  'i64.store': 0x37,
  'i32.const': 0x41,
  'i64.const': 0x42,
  'i32.eqz': 0x45,
  'i32.eq': 0x46,
  'i32.ne': 0x47,
  'i32.lt_u': 0x49,
  'i32.ge_u': 0x4f,
  'i64.eqz': 0x50,
  'i64.eq': 0x51,
  'i64.ne': 0x52,
  'i64.lt_u': 0x54,
  'i64.ge_u': 0x5a,
  'i32.ctz': 0x68,
  'i32.add': 0x6a,
  'i32.sub': 0x6b,
  'i32.mul': 0x6c,
  'i32.div_u': 0x6e,
  'i32.rem_u': 0x70,
  'i32.and': 0x71,
  'i32.or': 0x72,
  'i32.xor': 0x73,
  'i32.shl': 0x74,
  'i32.shr_u': 0x76,
  'i64.add': 0x7c,
  'i64.sub': 0x7d,
  'i64.mul': 0x7e,
  'i64.div_u': 0x80,
  'i64.rem_u': 0x82,
  'i64.and': 0x83,
  'i64.or': 0x84,
  'i64.xor': 0x85,
  'i64.shl': 0x86,
  'i64.shr_u': 0x88,
  'i32.wrap_i64': 0xa7,
  'i64.extend_i32_u': 0xad,
  'memory.copy': 0xfc,
} as const;

export type Instruction = keyof typeof OPCODES;

/** What follows the opcode of `memory.copy`: which bulk operation it is, and the two memories. */
export const COPY_SUFFIX = [10, 0, 0];

export const TYPE_CODES = { i32: 0x7f, i64: 0x7e, none: 0x40 } as const;

export type ValueType = 'i32' | 'i64';

/** What both value types can do. */
export type Operation = { [Name in Instruction]: Name extends `i64.${infer Rest}` ? Rest : never }[Exclude<
  Instruction,
  'i64.extend_i32_u'
>];

export const BYTES = { i32: 4, i64: 8 } as const;

/** The type that holds a word of this many bits. */
export function typeFor(width: number): ValueType {
  return width > 32 ? 'i64' : 'i32';
}
