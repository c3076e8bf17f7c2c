import { expect, test } from 'vitest';
import { MissingFileError } from '../../src/base/problems.ts';
import { mainFilesOf } from '../../src/formats/main-files.ts';
import { readSource } from '../../src/formats/read.ts';
import { sourceIn } from '../../src/formats/source/bundle.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { dig, element } from '../digital/dig.ts';
import { circ, comp } from '../logisim/circ.ts';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const read = (files: Record<string, Uint8Array>) =>
  readSource(sourceIn(new Map(Object.entries(files)), Object.keys(files)[0]));

const WITH_INPUT: Record<string, (name: string) => string> = {
  'a.pharos.json': (id) =>
    JSON.stringify({ pharos: 1, sheets: [{ name: 'a', parts: [{ id, type: 'input' }] }] }),
  'a.dig': (Label) => dig([element('In', 0, 0, { Label })]),
  'a.circ': (label) => circ([comp('Pin', { label })]),
};

test.each(Object.keys(WITH_INPUT))('%s keeps a name in UTF-16, and warns of one in Latin-1', async (file) => {
  const text = WITH_INPUT[file]('entrée');
  const whole = await read({ [file]: utf16(text) });
  expect([whole.circuit.sheets[0].parts[0].id, whole.problems]).toEqual(['entrée', []]);
  const { problems } = await read({ [file]: latin1(text) });
  expect(problems).toMatchObject([{ rank: 'warning', message: expect.stringContaining('"entr\uFFFDe"') }]);
});

test.each([
  ['Latin-1', latin1],
  ['UTF-16', utf16],
])('Verilog opens with a comment in %s', async (_, encode) => {
  const files = {
    'top.v': encode('// ÷\nmodule top(input a, output y); helper u(a, y); endmodule'),
    'helper.v': encode('// 50 MHz ÷ 2\nmodule helper(input a, output y); assign y = ~a; endmodule'),
  };
  expect(mainFilesOf(new Map(Object.entries(files)))).toEqual(['top.v']);
  const { circuit, problems } = await read(files);
  expect([(await Simulation.start(circuit)).get('y'), problems]).toEqual([1, []]);
});

test.each([
  ['a.dig', dig([element('lost.dig', 0, 0)])],
  ['a.dig', dig([element('ROM', 0, 0, { autoReload: true, lastDataFile: 'lost.hex' })])],
  ['a.circ', circ([comp('inverter', {}, 0, 0, '1')], '2.7.1', ['file#lost.circ'])],
])('a file that %s refers to and lacks is an error of its own kind: %#', async (file, text) => {
  await expect(read({ [file]: Buffer.from(text) })).rejects.toThrow(MissingFileError);
});
