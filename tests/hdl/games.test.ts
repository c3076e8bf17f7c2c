import { runYosys } from '@yowasp/yosys';
import { expect, test } from 'vitest';
import { bitsOf } from '../../src/base/bits.ts';
import { exportHdl } from '../../src/formats/hdl/export.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { shipped } from '../circuits/support.ts';
import { Dice, FIRST_SEED } from '../engine/dice.ts';
import { folderWith } from '../support/command.ts';
import { needProgram } from '../support/outside.ts';
import { checksumsIn, PLAYER, playInPharos } from './pacman-frames.ts';
import { cycles, firstDifference, lint, portsOf, run, traces } from './simulators.ts';

const LONGER = Number(process.env.PHAROS_LONGER ?? 1);

/** Cycles, and for how many of them a hand stays on a control. */
const GAMES = {
  ludo: [3000, 20],
  'blackjack-fsm': [1000, 4],
  'blackjack-table': [3000, 20],
  mastermind: [1500, 15],
  pacman: [1700, 100],
};

test.for(Object.entries(GAMES))(
  '%s is the same, cycle by cycle, in Icarus and in GHDL',
  async ([name, [count, held]], context) => {
    for (const program of ['iverilog', 'ghdl', 'verilator']) needProgram(context, program);
    const circuit = shipped(name);
    const { inputs, pins } = portsOf(circuit);
    const dice = new Dice(FIRST_SEED);
    const steps = cycles(
      count * LONGER,
      inputs.map(({ type, init, path: [id] }) => ({
        isClock: type === 'clock',
        start: init,
        next: (now) => {
          if (/^(reset|start|new)/i.test(id))
            return bitsOf(Number(dice.below(now === '1' ? 2 * held : 40 * held) === 0) ^ Number(now), 1);
          return dice.below(held) === 0 ? dice.bits(now.length) : now;
        },
      })),
    );
    const { verilog, pharos, icarus, ghdl } = await traces(circuit, steps, { flags: ['-g2012'] });
    console.log(name, new Set(pharos).size);
    expect(new Set(pharos).size).toBeGreaterThan(name === 'pacman' ? 1 : 20);
    expect(firstDifference(pharos, icarus, pins)).toBeUndefined();
    expect(firstDifference(pharos, ghdl, pins)).toBeUndefined();
    expect(verilog.warnings).toEqual([]);
    expect(verilog.design.match(/^module /gm)).toHaveLength(circuit.sheets.length);
    lint(verilog.design);
  },
);

test.for(Object.keys(GAMES))(
  '%s passes the first, word-wide half of synthesis, with no latch',
  async (name) => {
    const { design, top } = await exportHdl(shipped(name), { language: 'verilog' });
    const script = `read_verilog design.v; synth -top ${top} -run :fine; check -assert; select -assert-none t:$dlatch; tee -o cells.txt stat`;
    const files = await runYosys(
      ['-q', '-p', script],
      { 'design.v': design },
      { stdout: null, stderr: null },
    );
    expect(String(files?.['cells.txt'])).toMatch(name === 'pacman' ? /\$mem_v2/ : /dff/);
  },
);

test('Pac-Man draws the same whole frames through Verilator', async (context) => {
  needProgram(context, 'verilator');
  const frames = 6 * LONGER;
  const circuit = shipped('pacman');
  const folder = folderWith({
    'circuit.v': (await exportHdl(circuit, { language: 'verilog' })).design,
    'main.cpp': PLAYER,
  });
  run(
    folder,
    'verilator',
    '--cc',
    '--exe',
    '--prefix',
    'Vcircuit',
    '--output-split',
    '0',
    '--Mdir',
    '.',
    'circuit.v',
    'main.cpp',
  );
  run(folder, 'make', '-s', '-f', 'Vcircuit.mk', 'OPT_FAST=-Og', 'OPT_GLOBAL=-O0');
  const expected = playInPharos(await Simulation.start(circuit), frames);
  expect(new Set(expected).size).toBeGreaterThan(1);
  expect(checksumsIn(run(folder, './Vcircuit', String(frames)))).toEqual(expected);
});
