import { times } from '../../src/base/lists.ts';
import { type Circuit, FORMAT_VERSION, type Part } from '../../src/document/circuit.ts';

const CLOCK: Part = { id: 'Clk', type: 'clock', frequency: 1e6, pins: { out: 'clk' } };
const ISCAS_TYPES = new Map([
  ...['and', 'or', 'xor', 'nand', 'nor', 'xnor', 'not', 'dff'].map((type) => [type, type] as const),
  ['buff', 'buffer'],
  ['buf', 'buffer'],
]);

export function circuitOf(parts: readonly Part[]): Circuit {
  return { pharos: FORMAT_VERSION, sheets: [{ name: 'main', parts }] };
}

/** A gate or flip-flop that is named after the net that it drives. */
export function gate(type: string, out: string, inputs: readonly string[]): Part {
  const id = `${out}_gate`;
  if (type === 'dff') return { id, type, pins: { d: inputs[0], clk: 'clk', q: out } };
  if (type === 'not' || type === 'buffer') return { id, type, pins: { in: inputs[0], out } };
  const pins = Object.fromEntries(inputs.map((net, index) => [`in${index}`, net]));
  return { id, type, inputs: inputs.length, pins: { ...pins, out } };
}

function port(type: 'input' | 'output', net: string, width = 1): Part {
  return { id: `${net}_${type}`, type, width, pins: { [type === 'input' ? 'out' : 'in']: net } };
}

/** Copies, side by side, of a netlist in the ISCAS `.bench` format. */
export function readIscas(text: string, file: string, copies = 1): Circuit {
  const partsOf = (copy: number): Part[] =>
    text.split('\n').flatMap((raw, index) => {
      const line = raw.replace(/#.*|\s/g, '');
      if (line === '') return [];
      const [, out, keyword = '', list = ''] = /^(?:(\w+)=)?(\w+)\(([\w,]+)\)$/.exec(line) ?? [];
      const net = (name: string): string => `n${copy}_${name}`;
      const [word, inputs] = [keyword.toLowerCase(), list.split(',').map(net)];
      if (!out && (word === 'input' || word === 'output')) return [port(word, inputs[0])];
      const type = ISCAS_TYPES.get(word);
      if (out && type) return [gate(type, net(out), inputs)];
      throw new Error(`${file}, line ${index + 1}: "${raw.trim()}" is no port, gate or flip-flop.`);
    });
  return circuitOf([CLOCK, ...times(copies, partsOf).flat()]);
}

/** Gates that each read nets made shortly before them, with a flip-flop for every tenth. */
export function randomGates(count: number): Circuit {
  let noise = 1;
  const below = (limit: number): number => ((noise = Math.imul(noise, 1664525) + 1013904223) >>> 8) % limit;
  const inputs = times(64, (index) => `i${index}`);
  const stored = times(count / 10, (index) => `q${index}`);
  const nets = [...inputs];
  const operand = (): string =>
    below(5) === 0 ? stored[below(stored.length)] : nets[nets.length - 1 - below(Math.min(nets.length, 300))];
  const gates = times(count, (index) => {
    const part = gate(['nand', 'nor', 'and', 'or', 'xor'][below(5)], `g${index}`, [operand(), operand()]);
    nets.push(`g${index}`);
    return part;
  });
  return circuitOf([
    CLOCK,
    ...inputs.map((net) => port('input', net)),
    ...gates,
    ...stored.map((net, index) => gate('dff', net, [`g${10 * index + 9}`])),
    ...stored.slice(-64).map((net) => port('output', net)),
  ]);
}

/** A pipeline of 64-bit stages, each of which adds, compares and chooses. */
export function wordPipeline(stages: number): Circuit {
  const width = 64;
  const stage = (index: number): Part[] => {
    const [from, own] = [`r${index}`, `r${index + 1}`];
    const [sum, mixed, less, next] = ['sum', 'mixed', 'less', 'next'].map((name) => `${name}${index}`);
    return [
      { id: `${sum}_part`, type: 'adder', width, pins: { a: from, b: own, sum } },
      { ...gate('xor', mixed, [from, 'r0']), width },
      { id: `${less}_part`, type: 'comparator', width, pins: { a: from, b: own, less } },
      {
        id: `${next}_part`,
        type: 'multiplexer',
        width,
        pins: { in0: sum, in1: mixed, select: less, out: next },
      },
      { ...gate('dff', own, [next]), width },
    ];
  };
  return circuitOf([
    CLOCK,
    port('input', 'r0', width),
    ...times(stages, stage).flat(),
    port('output', `r${stages}`, width),
  ]);
}
