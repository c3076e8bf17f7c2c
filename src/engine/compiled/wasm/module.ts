import { Bytes } from './bytes.ts';
import { Code } from './code.ts';
import { OPCODES, TYPE_CODES } from './instructions.ts';

const MAGIC_AND_VERSION = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 };
const FUNCTION_TYPE = 0x60;
const KINDS = { function: 0, memory: 2 };
const FUNCTION_NAMES = 1;

export const PAGE_BYTES = 65_536;
/** The one function that a module imports comes before its own. */
export const FIRST_FUNCTION = 1;

function bodyOf(code: Code): Uint8Array {
  const body = new Bytes();
  body.vector(code.locals, (type) => body.byte(1).byte(type));
  return body.append(code.bytes.written).byte(OPCODES.end).written;
}

/** Functions over one imported memory. Names are ours: nothing from a user's file goes into a module. */
export class WasmModule {
  readonly functions: Code[] = [];
  private readonly exported: number[] = [];
  private readonly callbacks: (() => number)[] = [];

  /** Gives the index to call it by. */
  define(name: string, write: (code: Code) => void, counts = false): number {
    const code = new Code(name, counts);
    const index = FIRST_FUNCTION + this.functions.push(code) - 1;
    write(code);
    return index;
  }

  export(name: string, write: (code: Code) => void, counts = false): number {
    const index = this.define(name, write, counts);
    this.exported.push(index);
    return index;
  }

  /** Calls JavaScript, and leaves its result on the stack. */
  callOut(code: Code, callback: () => number): Code {
    return code.i32(this.callbacks.push(callback) - 1).indexed('call', 0);
  }

  instantiate(memory: WebAssembly.Memory): WebAssembly.Exports {
    const module = new WebAssembly.Module(this.encode(memory.buffer.byteLength / PAGE_BYTES));
    const callOut = (index: number): number => this.callbacks[index]();
    return new WebAssembly.Instance(module, { circuit: { memory, callOut } }).exports;
  }

  /** Declaring the memory's size lets the compiler drop the bounds check from every fixed address. */
  private encode(pages: number): Uint8Array<ArrayBuffer> {
    const { functions } = this;
    const file = new Bytes().append(MAGIC_AND_VERSION);
    const section = (id: number, write: (bytes: Bytes) => void): void => {
      const bytes = new Bytes();
      write(bytes);
      file.byte(id).sized(bytes.written);
    };
    section(SECTIONS.type, (bytes) =>
      bytes.vector([[], [TYPE_CODES.i32]], (types) => bytes.byte(FUNCTION_TYPE).sized(types).sized(types)),
    );
    section(SECTIONS.import, (bytes) => {
      bytes.unsigned(2).name('circuit').name('memory').byte(KINDS.memory).byte(0).unsigned(pages);
      bytes.name('circuit').name('callOut').byte(KINDS.function).byte(1);
    });
    section(SECTIONS.function, (bytes) => bytes.vector(functions, (code) => bytes.byte(Number(code.counts))));
    section(SECTIONS.export, (bytes) =>
      bytes.vector(this.exported, (index) =>
        bytes
          .name(functions[index - FIRST_FUNCTION].name)
          .byte(KINDS.function)
          .unsigned(index),
      ),
    );
    section(SECTIONS.code, (bytes) => bytes.vector(functions, (code) => bytes.sized(bodyOf(code))));
    const names = new Bytes();
    names.vector(functions, (code, index) =>
      names.unsigned(FIRST_FUNCTION + index).name(`${code.name}_${index}`),
    );
    section(SECTIONS.custom, (bytes) => bytes.name('name').byte(FUNCTION_NAMES).sized(names.written));
    return file.written;
  }
}
