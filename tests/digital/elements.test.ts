import { expect, test } from 'vitest';
import { type Attributes, dig, element, importDig, ports, raw, runDig } from './dig.ts';

type Case = [name: string, attributes: Attributes, inputs: string, outputs: string, ...steps: string[]];

const data = (words: string) => raw(`<data>${words}</data>`);
const RAM = { AddrBits: 2, Bits: 4 };

// Each step sets inputs in order, and says what the outputs then are.
// prettier-ignore
const CASES: Case[] = [
  ['And', { Inputs: 4, inverterConfig: raw('<inverterConfig><string>In_3</string></inverterConfig>') },
    'a@0,0 b@0,1 c@-1,3 d@0,4', 'y@3,2', 'a=1 b=1 d=1 → 1', 'c=1 → 0'],
  ['XNOr', { wideShape: true }, 'a@0,0 b@0,2', 'y@5,1', 'a=1 → 0', 'b=1 → 1'],
  ['Not', { Bits: 2 }, 'a:2@0,0', 'y:2@2,0', 'a=1 → 2'],
  ['DriverInvSel', { flipSelPos: true, invertDriverOutput: true }, 'a@-1,0 s@0,1', 'y@2,0', 'a=1 → 0', 's=1 → z'],
  ['DiodeForward', {}, 'a@0,0', 'y@0,1', 'a=1 → 1', 'a=0 → z'],
  ['DiodeBackward', {}, 'a@0,0', 'y@0,-1', 'a=1 → z', 'a=0 → 0'],
  ['PinControl', {}, 'wr@0,0 oe@1,-1', 'rd@2,1 pin@3,0', 'wr=1 oe=1 → 1 1'],
  ['LookUpTable', { Bits: 3, Data: data('1,2*5,7') }, 'a@0,0 b@0,2', 'y:3@3,1', 'a=0 → 1', 'a=1 → 5', 'b=1 → 7'],
  ['D_FF_AS', { Default: 1 }, 's@0,0 d@0,1 c@0,2 r@0,3', 'q@3,0 n@3,1', 'd=0 → 1 0', 'c=1 → 0 1', 'r=1 s=1 → 1 0'],
  ['JK_FF', {}, 'j@0,0 c@0,1 k@0,2', 'q@3,0', 'j=1 k=1 c=1 → 1', 'c=0 c=1 → 0'],
  ['T_FF', { Bits: 4, Default: 2 }, 't@0,0 c@0,1', 'q@3,0', 't=1 → 1', 'c=1 → 0'],
  ['RS_FF', {}, 's@0,0 c@0,1 r@0,2', 'q@3,0', 's=1 → 0', 'c=1 → 1', 's=0 r=1 c=0 c=1 → 0'],
  ['RS_FF_AS', {}, 's@0,0 r@0,1', 'q@3,0 n@3,1', 's=1 → 1 0', 'r=1 → 0 0'],
  ['T_FF', { withEnable: false, inverterConfig: raw('<inverterConfig><string>C</string></inverterConfig>') },
    'c@-1,0', 'q@3,0', 'c=0 → 1', 'c=1 c=0 → 0'],
  ['Register', { Bits: 4 }, 'd:4@0,0 c@0,1 en@0,2', 'q:4@3,1', 'd=9 c=1 → 0', 'en=1 c=0 c=1 → 9'],
  ['CounterPreset', { Bits: 4, maxValue: 5 }, 'en@0,0 c@0,1 dir@0,2 in:4@0,3 ld@0,4 clr@0,5', 'q:4@3,0 ovf@3,1',
    'en=1 dir=1 → 0 1', 'c=1 → 5 0', 'in=2 ld=1 c=0 c=1 → 2 0', 'clr=1 c=0 c=1 → 0 1'],
  ['ROMDualPort', { ...RAM, Data: data('a,1b') }, 'a:2@0,0 s@0,1 b:2@0,2 t@0,3', 'x:4@3,0 y:4@3,1',
    's=1 b=1 → 10 zzzz', 't=1 → 10 11'],
  ['EEPROMDualPort', { ...RAM, Data: data('3') }, 'a:2@0,0 d:4@0,1 str@0,2 c@0,3 ld@0,4', 'q:4@3,2',
    'ld=1 → 3', 'd=6 str=1 c=1 → 6'],
  ['RAMSinglePort', RAM, 'a:2@0,0 str@0,1 c@0,3 ld@0,4', 'q:4@3,2', 'a=1 → zzzz', 'ld=1 → 0'],
  ['Sub', { Bits: 4 }, 'a:4@0,0 b:4@0,1 c@0,2', 's:4@3,0 o@3,1', 'a=3 b=3 c=1 → 15 1'],
  ['Mul', { Bits: 4, Signed: true }, 'a:4@0,0 b:4@0,2', 'y:8@3,1', 'a=-2 b=3 → 250'],
  ['Div', { Bits: 4, Signed: true }, 'a:4@0,0 b:4@0,1', 'q:4@3,0 r:4@3,1', 'a=7 → 7 0', 'a=-7 b=2 → 12 1'],
  ['Comparator', { Bits: 2, Signed: true }, 'a:2@0,0 b:2@0,1', 'g@3,0 e@3,1 l@3,2', 'a=3 → 0 0 1'],
  ['BitCount', { Bits: 4 }, 'a:4@0,0', 'y:3@3,0', 'a=15 → 4'],
  ['BarrelShifter', { Bits: 4, barrelSigned: true, direction: 'right', barrelShifterMode: 'rotate' },
    'a:4@0,0 by:4@0,2', 'y:4@3,1', 'a=1 by=1 → 8', 'by=-2 → 4'],
  ['Multiplexer', { 'Selector Bits': 2, flipSelPos: true }, 'a@0,0 b@0,1 c@0,2 d@0,3 s:2@1,0', 'y@2,2', 'c=1 → 0', 's=2 → 1'],
  ['Demultiplexer', { Bits: 2, Default: 3 }, 'a:2@0,1 s@1,2', 'x:2@2,0 y:2@2,2', 'a=1 s=1 → 3 1'],
  ['Decoder', { 'Selector Bits': 2 }, 's:2@1,3', 'a@2,0 d@2,3', 's=3 → 0 1'],
  ['BitSelector', { 'Selector Bits': 2 }, 'a:4@0,0 s:2@1,1', 'y@2,0', 'a=4 s=2 → 1'],
  ['PriorityEncoder', {}, 'a@0,0 b@0,1', 'n@4,0 any@4,1', 'a=1 → 0 1', 'b=1 → 1 1'],
  ['Splitter', { 'Input Splitting': '2*2', 'Output Splitting': '2-1, 0-0', splitterSpreading: 2 },
    'a:2@0,0 b:2@0,2', 'x:2@1,0 y@1,2', 'a=1 b=1 → 2 1'],
  ['BusSplitter', { Bits: 2 }, 'd:2@0,0 oe@0,1', 'x@1,0 y@1,1', 'd=2 oe=1 → 0 1'],
  ['Const', { Bits: 4, Value: raw('<long>-2</long>') }, '', 'y:4@0,0', '→ 14'],
  ['Reset', {}, '', 'y@0,0', '→ 1'],
];

test.each(CASES)('%s', async (name, attributes, inputs, outputs, ...steps) => {
  const { step } = await runDig(
    dig([element(name, 0, 0, attributes), ...ports('In', inputs), ...ports('Out', outputs)]),
  );
  const names = outputs.replace(/[:@]\S+/g, '');
  expect(steps.map((line) => `${line.split('→')[0]}→ ${step(line, names)}`)).toEqual(steps);
});

test('displays and lamps light', async () => {
  const { sim, step } = await runDig(
    dig([
      element('Seven-Seg', 0, 0, { Label: 'raw', commonCathode: true }),
      element('Seven-Seg-Hex', 10, 0, { Label: 'hex' }),
      element('LightBulb', 20, 0, { Label: 'bulb' }),
      element('RGBLED', 30, 0, { Label: 'rgb' }),
      element('LED', 20, 0, {
        Label: 'led',
        Color: raw('<awt-color><red>0</red><green>200</green><blue>30</blue></awt-color>'),
      }),
      ...ports('In', 'b@1,0 g@2,7 common@4,7 digit:4@12,7 high@20,0 low@20,2 blue@30,1'),
    ]),
  );
  step('b=1 g=1 digit=7 high=1 blue=1');
  expect([sim.segments('raw'), sim.segments('hex'), sim.lit('bulb'), sim.lit('rgb'), sim.lit('led')]).toEqual(
    ['bg', 'abc', true, true, true],
  );
});

test('a keyboard drives its data only while enabled', async () => {
  const { sim, step } = await runDig(
    dig([
      element('Keyboard', 0, 0, { Label: 'keys' }),
      ...ports('In', 'c@0,0 en@0,1'),
      ...ports('Out', 'd:16@3,0 av@3,1'),
    ]),
  );
  sim.key('keys', 'KeyA', true);
  expect([step('c=0', 'av'), step('en=1', 'd'), step('c=1', 'd av')]).toEqual(['1', '97', '0 0']);
});

test("a monoflop counts the sheet's clock", async () => {
  const items = [
    element('Monoflop', 0, 0, { timerDelay: 2 }),
    ...ports('In', 'c@0,0 r@0,1'),
    ...ports('Out', 'q@3,0'),
  ];
  const { sim, step } = await runDig(dig([...items, element('Clock', 0, 9, { Frequency: 10 })]));
  step('c=1');
  expect([1, 2].map(() => (sim.tick(), sim.get('q')))).toEqual([1, 0]);
  expect((await importDig(dig(items))).problems[0].message).toContain('Monoflop without one clock');
});

test('a delay element holds a signal back by so many gate delays', async () => {
  const { sim } = await runDig(
    dig([element('Delay', 0, 0, { delayTime: 3 }), ...ports('In', 'a@0,0'), ...ports('Out', 'y@2,0')]),
  );
  sim.set('a', 1);
  expect(['29ns', '1ns'].map((span) => (sim.run(span), sim.get('y')))).toEqual([0, 1]);
});

test('gates keep up with a fast clock', async () => {
  const { sim } = await runDig(
    dig([
      element('Counter', 0, 0, { Bits: 8 }),
      element('VDD', 0, 0),
      element('Clock', 0, 1, { Frequency: 200_000_000 }),
      element('Ground', 0, 2),
      ...ports('Out', 'q:8@3,0'),
    ]),
  );
  sim.tick(100);
  expect(sim.get('q')).toBe(100);
});

test('a splitter passes nothing backwards', async () => {
  const { step } = await runDig(
    dig([
      element('Splitter', 0, 0, { 'Input Splitting': '2', 'Output Splitting': '1,1' }),
      element('In', 0, 0, { Label: 'a', Bits: 2, InDefault: raw('<value v="0" z="true"/>') }),
      element('PullUp', 1, 0),
      ...ports('Out', 'y@1,0'),
    ]),
  );
  expect([step('', 'a y'), step('a=2', 'y')]).toEqual(['zz 1', '0']);
});

test('a terminal larger than ours opens at our largest size', async () => {
  const { circuit } = await importDig(dig([element('Terminal', 0, 0, { termWidth: 300 })]));
  expect(circuit.sheets[0].parts).toMatchObject([{ type: 'terminal', columns: 200, rows: 25 }]);
});

test('pins that meet off the grid are connected', async () => {
  const at = (name: string, x: number, Label: string) =>
    element(name, 1, 0, { Label }).replace('x="20"', `x="${x}"`);
  const { step } = await runDig(dig([at('In', -39, 'a'), at('Not', -39, 'U1'), at('Out', 1, 'y')]));
  expect(step('a=0', 'y')).toBe('1');
});
