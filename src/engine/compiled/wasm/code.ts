import { Bytes } from './bytes.ts';
import type { Instruction, Operation, ValueType } from './instructions.ts';
import { COPY_SUFFIX, OPCODES, TYPE_CODES } from './instructions.ts';

/** Writes instructions into the function at hand. */
export type Emit = () => void;

/** Words lie at multiples of 2 to the power of this. */
const ALIGNMENT = 2;

// V8 would compile a look-up in a plain object anew for each new name that it meets.
const [ANY_TYPE, I32, I64] = ['', 'i32.', 'i64.'].map(opcodesOf);

/** The four bytes before the address of a load: `i32.const 0`, the opcode and the alignment. Most code is loads. */
const [LOAD_I32, LOAD_I64] = [loadPrefix('i32.load'), loadPrefix('i64.load')];

function loadPrefix(load: Instruction): number {
  return OPCODES['i32.const'] | (OPCODES[load] << 16) | (ALIGNMENT << 24);
}

function opcodesOf(prefix: string): Map<string, number> {
  const entries = Object.entries(OPCODES).filter(([name]) => name.startsWith(prefix));
  return new Map(entries.map(([name, opcode]) => [name.slice(prefix.length), opcode]));
}

/** The body of one function. One that `counts` takes an i32 in local 0 and returns an i32. */
export class Code {
  readonly bytes = new Bytes();
  /** The code of each one's type. */
  readonly locals: number[] = [];

  constructor(
    readonly name: string,
    readonly counts = false,
  ) {}

  op(instruction: Instruction): this {
    this.bytes.byte(ANY_TYPE.get(instruction) as number);
    return this;
  }

  typed(type: ValueType, operation: Operation): this {
    this.bytes.byte((type === 'i32' ? I32 : I64).get(operation) as number);
    return this;
  }

  /** An instruction that names a local, a function or a label. */
  indexed(instruction: Instruction, index: number): this {
    this.bytes.byte(ANY_TYPE.get(instruction) as number).unsigned(index);
    return this;
  }

  i32(value: number): this {
    this.op('i32.const').bytes.signed(value);
    return this;
  }

  constant(type: ValueType, value: bigint): this {
    if (type === 'i32') return this.i32(Number(value > 0xffffffffn ? value & 0xffffffffn : value));
    this.op('i64.const').bytes.signed64(value);
    return this;
  }

  convert(from: ValueType, to: ValueType): this {
    return from === to ? this : this.op(to === 'i64' ? 'i64.extend_i32_u' : 'i32.wrap_i64');
  }

  local(type: ValueType): number {
    return this.locals.push(type === 'i32' ? TYPE_CODES.i32 : TYPE_CODES.i64) - (this.counts ? 0 : 1);
  }

  get(local: number): this {
    return this.indexed('local.get', local);
  }

  set(local: number): this {
    return this.indexed('local.set', local);
  }

  tee(local: number): this {
    return this.indexed('local.tee', local);
  }

  /** Moves the top of the stack into a new local. */
  hold(type: ValueType): number {
    const local = this.local(type);
    this.set(local);
    return local;
  }

  /** A load or store at `offset` past the address on the stack. */
  access(type: ValueType, operation: 'load' | 'store', offset: number): this {
    this.typed(type, operation).bytes.byte(ALIGNMENT).unsigned(offset);
    return this;
  }

  load(address: number, type: ValueType = 'i32'): this {
    this.bytes.quad(type === 'i32' ? LOAD_I32 : LOAD_I64).unsigned(address);
    return this;
  }

  store(address: number, value: Emit, type: ValueType = 'i32'): this {
    this.i32(0);
    value();
    return this.access(type, 'store', address);
  }

  /** Combines the i32 at an address with a constant, in place. */
  update(address: number, operation: Operation, operand: number): this {
    return this.store(address, () => this.load(address).i32(operand).typed('i32', operation));
  }

  copy(to: number, from: number, bytes: number): this {
    this.i32(to).i32(from).i32(bytes).op('memory.copy').bytes.append(COPY_SUFFIX);
    return this;
  }

  /** Takes its condition from the stack. */
  when(then: Emit, otherwise?: Emit, result: ValueType | 'none' = 'none'): this {
    this.op('if').bytes.byte(TYPE_CODES[result]);
    then();
    if (otherwise) {
      this.op('else');
      otherwise();
    }
    return this.op('end');
  }

  /** Repeats `body` for as long as it leaves a number other than 0 on the stack. */
  repeat(body: Emit): this {
    this.open('loop');
    body();
    return this.indexed('br_if', 0).op('end');
  }

  /** Runs the case whose index `index` pushes. */
  choose(index: Emit, cases: readonly Emit[]): this {
    for (let count = 0; count <= cases.length; count++) this.open('block');
    index();
    this.op('br_table').bytes.unsigned(cases.length - 1);
    cases.forEach((_, depth) => this.bytes.unsigned(depth));
    cases.forEach((emit, at) => {
      this.op('end');
      emit();
      this.indexed('br', cases.length - 1 - at);
    });
    return this.op('end');
  }

  private open(instruction: 'block' | 'loop'): void {
    this.op(instruction).bytes.byte(TYPE_CODES.none);
  }
}
