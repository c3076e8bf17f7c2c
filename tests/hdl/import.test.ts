import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { bitsOf } from '../../src/base/bits.ts';
import { portsOf } from '../../src/document/part-info.ts';
import { parseCircuit } from '../../src/document/read.ts';
import { formatCircuit } from '../../src/document/write.ts';
import { mainFilesOf } from '../../src/formats/main-files.ts';
import { readPath } from '../../src/node/read.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { Dice, FIRST_SEED } from '../engine/dice.ts';
import { folderWith } from '../support/command.ts';
import { needProgram } from '../support/outside.ts';
import { cycles, firstDifference, inIcarus, inPharos } from './simulators.ts';

const FOLDER = fileURLToPath(new URL('verilog', import.meta.url));
const text = (name: string) => readFileSync(join(FOLDER, name), 'utf8');
const readText = (verilog: string, others = {}) =>
  readPath(join(folderWith({ 'design.v': verilog, ...others }), 'design.v'));

const HABITS = [
  'old-ports',
  'ranges',
  'edges',
  'parameters',
  'machine',
  'arithmetic',
  'memories',
  'buses',
  'several',
  'resets',
  'signs',
  'loops',
];

test.for(HABITS)('%s.v behaves as in Icarus, also after saving', async (name, context) => {
  needProgram(context, 'iverilog');
  const reading = await readPath(join(FOLDER, `${name}.v`));
  expect(reading.problems.filter(({ message }) => /feeds itself/.test(message))).toEqual([]);
  const circuit = parseCircuit(formatCircuit(reading.circuit));
  const [main] = circuit.sheets;
  const [inputs, outputs] = ['in', 'out'].map((way) =>
    [...portsOf(main)]
      .filter(([, pin]) => pin.direction === way)
      .map(([name, { width }]) => ({ name, width, path: [name] })),
  );
  const dice = new Dice(FIRST_SEED);
  const steps = cycles(
    200,
    inputs.map(({ name, width }) => ({
      isClock: name === 'clk',
      start: bitsOf(0, width),
      next: () => (name === 'rst' ? bitsOf(Number(dice.chance(5)), 1) : dice.bits(width)),
    })),
  );
  const files: Record<string, string> = {
    'design.v': text(`${name}.v`).replace('C:/lab/', ''),
    'song.hex': text('song.hex'),
    'several.vh': text('several.vh'),
  };
  if (name === 'several') files['parts.sv'] = text('several-parts.v');
  const pins = { top: name.replace('-', '_'), inputs, outputs };
  const expected = inIcarus(files, pins, steps, name === 'several' ? '-g2012' : '-g2005');
  expect(main.name).toBe(pins.top);
  expect(new Set(expected).size).toBeGreaterThan(8);
  expect(
    firstDifference(expected, await inPharos(circuit, { inputs, outputs }, steps), pins),
  ).toBeUndefined();
});

test("modules become sheets of word-wide parts with the source's names, and registers start at 0", async () => {
  const { circuit, problems } = await readText(`
    module counter(input clk, input go, output [7:0] shown, output reg awake);
      reg [7:0] count;
      always @(posedge clk) begin awake <= 1; if (go) count <= count + 1; end
      assign shown = ~count;
    endmodule
    module top(input clk, output [7:0] leds, output awake); counter ticks(clk, 1'b1, leds, awake); endmodule
    module try_it; top t(); endmodule`);
  expect(circuit.sheets.map(({ name }) => name)).toEqual(['top', 'counter']);
  const types = circuit.sheets[1].parts.map(({ type }) => type).filter((type) => !/put$|constant/.test(type));
  expect(types.sort()).toEqual(['adder', 'dff', 'not', 'register']);
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/"try_it" has no ports.*test bench/),
  ]);
  const sim = await Simulation.start(circuit);
  expect([sim.get('ticks/count'), sim.get('awake')]).toEqual([0, 0]);
  sim.set('clk', 1);
  expect([sim.get('ticks/count'), sim.get('leds'), sim.get('awake')]).toEqual([1, 254, 1]);
});

test('a register that nothing assigns keeps its start', async () => {
  const { circuit } = await readText(
    'module m(output [3:0] y, z); reg [3:0] five = 5, none; assign y = five, z = none; endmodule',
  );
  const sim = await Simulation.start(circuit);
  expect([sim.get('y'), sim.get('z')]).toEqual([5, 0]);
});

test('a test bench opens what it tests, and a folder opens its top module', async () => {
  const { circuit } = await readText('module tb; inner i(); endmodule', {
    'rtl/x.v': 'module inner(output y); assign y = 1; endmodule',
  });
  expect(circuit.sheets.map(({ name }) => name)).toEqual(['inner']);
  const files = readdirSync(FOLDER).filter((name) => name.startsWith('several'));
  expect(mainFilesOf(new Map(files.map((name) => [name, readFileSync(join(FOLDER, name))])))).toEqual([
    'several.v',
  ]);
});

test.for([
  [
    'module m(input a, output y);\n  assign y = a\nendmodule',
    /design\.v, line 3: syntax error.*line before may lack a ";"/,
  ],
  [
    'module m(input a, output reg y);\n always @* if (a)\n  else y = 1;\nendmodule',
    /line 3: syntax error, unexpected "else"\.$/,
  ],
  [
    'module m(input a, output y);\n\n  other u(a, y);\nendmodule',
    /design\.v, line 3: the module "other" is in none of the files/,
  ],
  ['module m(input a, output y);\n  broken u(a, y);\nendmodule', /broken\.v, line 2: syntax error/],
  [
    'module m(input a, b, output reg y);\n\n  always @(posedge a or posedge b) y <= ~y;\nendmodule',
    /design\.v, line 3: this block waits for several edges/,
  ],
  ['\n`include "design.v"\nmodule m(input a); endmodule', /design\.v, line 2: "design\.v" includes itself/],
  [
    '`include "gone.vh"\nmodule m(input a); endmodule',
    /design\.v, line 1: it includes "gone\.vh", but there is no such file/,
  ],
  [
    'module m(input a, output y);\n  assign y = a;',
    /design\.v, line \d: syntax error, unexpected end of file/,
  ],
  [
    'module m(input a, output y);\n reg r [0:1];\n initial $readmemh("gone.hex", r);\n assign y = r[a]; endmodule',
    /design\.v, line 3: .*gone\.hex/,
  ],
  [
    'module m(input c, a, output reg q);\nalways @(posedge c) q <= 1;\nalways @* q = !a;\nendmodule',
    /line 3: "q" is assigned in two places/,
  ],
  [
    'module f(input a); endmodule\nmodule m(input a);\n f u(.c(a));\nendmodule',
    /line 3: the module "f" does not have a port named "c"/,
  ],
  [
    'module m(input a, output reg n);\nalways @* begin n = 0;\nwhile (a) n = 1; end endmodule',
    /line 3: a while loop/,
  ],
  ['module tb; initial $finish; endmodule', /only the test bench "tb"/],
  ['library ieee;\nentity e is end;', /this is VHDL. Give it a name that ends in .vhd/],
  ['', /holds no Verilog module/],
] as const)('a mistake is named with its file and line: %#', async ([verilog, message]) => {
  await expect(
    readText(verilog, { 'broken.v': 'module broken(input a, output y);\n  assign = ;\nendmodule' }),
  ).rejects.toThrow(message);
});

test('logic that feeds itself gets a note with its line', async () => {
  const { problems } = await readText(
    'module m(input clk, output reg q);\nalways @(clk) q <= ~q;\nendmodule',
  );
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringMatching(/line 2: this logic feeds itself/),
  ]);
});

test('text pasted from a slide is understood, and any other stray sign is named', async () => {
  const { circuit } = await readText(
    '// zählt\nmodule\u00a0m(output [3:0] y);\u00a0assign y = 4’d9; endmodule',
  );
  expect((await Simulation.start(circuit)).get('y')).toBe(9);
  await expect(readText('module m(output y);\nwire zählt; endmodule')).rejects.toThrow(
    /line 2: Verilog allows "ä" only in comments/,
  );
});
