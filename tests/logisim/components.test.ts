import { describe, expect, test } from 'vitest';
import { circ, comp, EVOLUTION, imported, pins, read, start, step, wire } from './circ.ts';

const PULSE = 'clk=1 clk=0';

/** One component at the origin, with pins on it. Each row sets some inputs, and gives the outputs in order. */
function check(
  name: string,
  values: Parameters<typeof comp>[1],
  places: string,
  rows: string[],
  source?: string,
) {
  test(`${name} ${JSON.stringify(values)} ${places}${source ? ` in ${source}` : ''}`, async () => {
    const sim = await start([comp(name, values), pins(places)], source);
    const outputs = [...places.matchAll(/>([^@]+)/g)].map(([, id]) => id).join(' ');
    const settings = rows.map((row) => row.split(' → ')[0]);
    expect(settings.map((set) => `${set} → ${step(sim, set.replaceAll('^', PULSE), outputs)}`)).toEqual(rows);
    expect(sim.problems).toEqual([]);
  });
}

describe('gates', () => {
  check('AND Gate', {}, 'a@-50,-20 b@-50,10 >y@0,0', ['a=1 → 0', 'b=1 → 1']);
  check(
    'NOR Gate',
    { size: 30, facing: 'north', negate1: true },
    'a@-10,40 b@10,50 >y@0,0',
    ['b=1 → 1', 'a=1 → 0'],
    EVOLUTION,
  );
  check('OR Gate', { size: 70, inputs: 4, facing: 'west' }, 'a@70,40 >y@0,0', ['a=0 → 0', 'a=1 → 1']);
  check('OR Gate', { size: 70, inputs: 4, facing: 'south' }, 'a@30,-70 >y@0,0', ['a=1 → 1'], EVOLUTION);
  const three = 'a@-60,-20 b@-60,0 c@-60,20 >y@0,0';
  check('XOR Gate', {}, three, ['a=0 → 0', 'a=1 → 1', 'b=1 → 0', 'c=1 → 0', 'a=0 b=0 → 1']);
  check('XOR Gate', { xor: 'odd' }, three, ['a=1 b=1 → 0', 'c=1 → 1']);
  check('XNOR Gate', {}, three.replaceAll('60', '70'), ['a=1 → 0', 'b=1 c=1 → 1']);
  check('Even Parity', {}, three.replaceAll('60', '50'), ['a=1 b=1 → 1', 'c=1 → 0']);
  check('NOT Gate', { out: '0Z', width: 2 }, 'a@-30,0:2 >y@0,0:2', ['a=1 → z0']);
  check('Controlled Inverter', { control: 'left', facing: 'south' }, 'a@0,-30 e@10,-20 >y@0,0', [
    'a=0 → z',
    'e=1 → 1',
  ]);

  test('a gate with no inputs, a loose wire on one, or strict options gives X', async () => {
    const gate = [comp('OR Gate'), pins('>y@0,0')];
    expect((await start(gate)).bits('y')).toBe('x');
    expect((await start([...gate, pins('a@-50,0'), wire(-50, 10, -70, 10)])).bits('y')).toBe('x');
    const strict = circ([...gate, pins('a@-50,0')]).replace(
      '<main',
      '<options><a name="gateUndefined" val="error"/></options><main',
    );
    expect((await imported(strict)).sheets[0].parts.find(({ type }) => type === 'or')?.inputs).toBe(5);
  });

  test("evolution's 2.x files that write two inputs have five by default", async () => {
    const sim = await start(
      [comp('AND Gate'), comp('OR Gate', { inputs: 2 }, 0, 200), pins('a@-50,0 >y@0,0')],
      '2.13.14',
    );
    expect(step(sim, 'a=1', 'y')).toBe('1');
  });
});

describe('wiring', () => {
  check(
    'Splitter',
    { fanout: 2, incoming: 4, bit0: 1, bit1: 'none', bit2: 0 },
    'a@0,0:4 >p@20,-20 >q@20,-10:2',
    ['a=12 → 1 10'],
  );
  check('Splitter', { facing: 'north', appear: 'right' }, 'p@20,-20 q@10,-20 >a@0,0:2', ['p=1 → 01']);
  check(
    'Splitter',
    { facing: 'south', appear: 'center', fanout: 3, incoming: 3, spacing: 2 },
    'a@0,0:3 >p@20,20 >q@-20,20',
    ['a=4 → 0 1'],
    EVOLUTION,
  );
  check('Bit Extender', { in_width: 2, out_width: 4 }, 'a@-40,0:2 >y@0,0:4', ['a=2 → 0010']);
  check('Bit Extender', { in_width: 2, out_width: 4 }, 'a@-40,0:2 >y@0,0:4', ['a=2 → 1110'], EVOLUTION);
  check('Constant', { width: 4, value: '0xfffffffe' }, '>y@0,0:4', [' → 1110']);
  check('Pull Resistor', { pull: 1 }, '>y@0,0:3', [' → 111']);
});

describe('plexers', () => {
  const mux = 'a@-30,-10 b@-30,10 s@-20,20 e@-10,20 >y@0,0';
  check('Multiplexer', {}, mux, ['b=1 s=1 → z', 'e=1 → 1', 's=0 → 0']);
  check('Multiplexer', {}, mux, ['b=1 s=1 → 0'], '3.5.0');
  check('Multiplexer', {}, mux, ['b=1 s=1 → 1'], EVOLUTION);
  check(
    'Multiplexer',
    { size: 20, facing: 'north' },
    'a@-10,20 b@10,20 s@-20,10 >y@0,0',
    ['a=1 → 1', 's=1 → 0'],
    EVOLUTION,
  );
  check('Demultiplexer', {}, 'a@0,0 s@20,20 e@10,20 >p@30,-10 >q@30,10', ['a=1 → z z', 'e=1 → 1 0']);
  check('Decoder', { tristate: true, disabled: 0 }, 's@0,0 e@-10,0 >p@10,-30 >q@10,-10', [
    's=1 → 0 0',
    'e=1 → z 1',
  ]);
  check('Priority Encoder', { select: 2 }, 'a@-40,0 b@-40,20 e@-20,30 >y@0,0:2 >any@0,10 >none@-20,-20', [
    'a=1 → zz 0 0',
    'e=1 → 01 1 0',
    'b=1 → 11 1 0',
    'a=0 b=0 → zz 0 1',
  ]);
  check('BitSelector', { group: 2 }, 'a@-30,0:8 s@-10,10:2 >y@0,0:2', ['a=32 s=2 → 10']);
});

describe('arithmetic', () => {
  const two = 'a@-40,-10:4 b@-40,10:4 >y@0,0:4';
  check('Adder', { width: 4 }, `${two} >c@-20,20`, ['a=9 b=8 → 0001 1']);
  check('Subtractor', { width: 4 }, `${two} i@-20,-20 >c@-20,20`, ['a=2 b=2 i=1 → 1111 1']);
  check('Multiplier', { width: 4 }, `${two} c@-20,-20:4 >h@-20,20:4`, ['a=15 b=15 c=15 → 0000 1111']);
  check(
    'Multiplier',
    { width: 4, mode: 'twosComplement' },
    `${two} c@-20,-20:4 >h@-20,20:4`,
    ['a=15 b=3 c=15 → 1100 1111'],
    EVOLUTION,
  );
  check('Divider', { width: 4 }, `${two} u@-20,-20:4 >r@-20,20:4`, [
    'a=7 → 0111 0000',
    'u=1 b=5 → 0100 0011',
  ]);
  check('Comparator', { width: 4 }, 'a@-40,-10:4 b@-40,10:4 >gt@0,-10 >lt@0,10', ['a=15 b=1 → 0 1']);
  check('Shifter', { width: 4, shift: 'rr' }, 'a@-40,-10:4 n@-40,10:2 >y@0,0:4', ['a=3 n=1 → 1001']);
  check('BitAdder', { width: 3, inputs: 2 }, 'a@-40,-10:3 b@-40,10:3 >y@0,0:3', ['a=7 b=5 → 101']);
  check('BitFinder', { width: 4, type: 'high0' }, 'a@-40,0:4 >y@0,0:2 >f@-20,20', [
    'a=9 → 10 1',
    'a=15 → 00 0',
  ]);
});

describe('storage', () => {
  check('D Flip-Flop', {}, 'd@-40,20 clk@-40,0 r@-10,30 s@-30,30 >q@0,0', [
    'd=1 ^ → 1',
    'r=1 s=1 → 0',
    'r=0 → 1',
  ]);
  check('D Flip-Flop', {}, 'r@-10,30 s@-30,30 >q@0,0', ['s=1 s=0 → 1', 'r=1 r=0 → 0']);
  check(
    'D Flip-Flop',
    { trigger: 'low' },
    'clk@-10,50 d@-10,10 >q@50,10',
    ['d=1 → 1', 'clk=1 d=0 → 1'],
    EVOLUTION,
  );
  check('T Flip-Flop', {}, 'clk@-40,0 >q@0,0', ['^ → 0']);
  check('J-K Flip-Flop', { trigger: 'falling' }, 'j@-40,0 k@-40,20 clk@-40,10 >q@0,0', [
    'j=1 k=1 clk=1 → 0',
    'clk=0 → 1',
    '^ → 0',
  ]);
  check('S-R Flip-Flop', {}, 's@-40,0 r@-40,20 clk@-40,10 >q@0,0', ['s=1 ^ → 1', 'r=1 ^ → 1', 's=0 ^ → 0']);
  check('Register', { width: 2, trigger: 'high' }, 'd@-30,0:2 e@-30,10 clk@-20,20 >q@0,0:2', [
    'd=2 clk=1 → 00',
    'e=1 → 10',
    'clk=0 d=1 → 10',
  ]);
  check('Counter', { width: 2, max: 2 }, 'ld@-30,-10 ct@-30,10 d@-30,0:2 clk@-20,20 >q@0,0:2 >c@0,10', [
    'ct=1 ^ ^ → 10 1',
    'ct=0 → 10 1',
    'ld=1 d=1 ^ → 01 0',
    'ct=1 ^ → 00 1',
    '^ → 10 0',
    'ct=0 d=3 ^ → 10 1',
  ]);
  check(
    'Counter',
    { ongoal: 'stay' },
    'up@0,50 clk@0,80 >q@190,110:8 >c@190,50',
    ['^ → 00000000 1', 'up=1 ^ → 00000001 0'],
    EVOLUTION,
  );
  check(
    'Shift Register',
    { length: 2 },
    'a@0,0 clk@0,10 ld@10,-20 p@20,-20 r@30,-20 >first@20,20 >out@40,0',
    ['a=1 ^ → 1 0', 'a=0 ^ → 0 1', 'ld=1 p=1 ^ → 1 0'],
  );
});

describe('memories', () => {
  const size = { addrWidth: 2, dataWidth: 2 };
  const contents = 'addr/data: 2 2\n2*1 3';
  check('ROM', { ...size, contents }, 'a@-140,0:2 cs@-90,40 >q@0,0:2', [
    'a=1 → zz',
    'cs=1 → 01',
    'a=2 → 11',
    'a=3 → 00',
  ]);
  check(
    'ROM',
    { ...size, contents, line: 'dual' },
    'a@0,10:2 >p@240,60:2 >q@240,70:2',
    ['a=2 → 11 00'],
    EVOLUTION,
  );
  const separate = 'a@-140,0:2 d@-140,20:2 clk@-70,40 >q@0,0:2';
  check('RAM', { ...size, bus: 'separate' }, separate, ['d=2 ^ → 10', 'a=1 → 00']);
  check('RAM', { ...size, bus: 'separate' }, `${separate} clr@-30,40`, [
    'd=2 ^ a=1 ^ → 10',
    'clr=1 ^ clr=0 → 00',
    'd=1 ^ → 01',
    'a=0 → 00',
  ]);
  const evolution = 'a@0,10:2 we@0,50 clk@0,70 d@0,90:2 >q@240,90:2';
  check('RAM', size, evolution, ['d=3 we=1 ^ → 11', 'we=0 a=1 → 11', '^ → 00'], EVOLUTION);
  check('RAM', { ...size, readbehav: 'war' }, evolution, ['d=3 we=1 ^ → 00', '^ → 11'], EVOLUTION);
  check(
    'RAM',
    { ...size, asyncread: true },
    `${evolution} oe@0,60`,
    ['oe=1 d=3 we=1 ^ → 11', 'oe=0 a=1 → 11', 'oe=1 → 00'],
    EVOLUTION,
  );
  check(
    'RAM',
    { addrWidth: 2, dataWidth: 10, byteenables: 'byteEnables', asyncread: true },
    'a@0,10:2 we@0,50 hi@0,70 lo@0,80 clk@0,90 d@0,110:10 >q@240,110:10',
    ['d=1023 we=1 hi=1 ^ → 1100000000', 'hi=0 lo=1 d=1 ^ → 1100000001'],
    EVOLUTION,
  );
});

describe('devices', () => {
  check('7400', {}, 'a@10,30 b@30,30 >y@50,30', ['a=1 → 1', 'b=1 → 0'], EVOLUTION);
  check('7404', { facing: 'south' }, 'a@30,30 >y@30,50', ['a=0 → 1'], EVOLUTION);
  check('Joystick', {}, '>x@0,0:4 >y@0,10:4', [' → 1000 1000']);

  test('lamps light', async () => {
    const sim = await start([
      comp('LED', { label: 'lamp', active: false, color: '#00d000' }),
      comp('Hex Digit Display', { label: 'hex' }, 100),
      comp('7-Segment Display', { label: 'bars' }, 200),
      pins('a@0,0 n@100,0:4 top@220,0 low@210,60'),
    ]);
    step(sim, 'n=7 top=1 low=1', 'a');
    expect([sim.lit('lamp'), sim.segments('hex'), sim.segments('bars')]).toEqual([true, 'abc', 'ad']);
  });

  test('the keyboard queues what is typed', async () => {
    const sim = await start([
      comp('Keyboard', { label: 'keys' }),
      pins('clk@0,0 >any@130,10 >code@140,10:7'),
    ]);
    for (const code of ['KeyA', 'KeyB']) sim.key('keys', code, true);
    expect([step(sim, '', 'any code'), step(sim, PULSE, 'code'), step(sim, PULSE, 'any')]).toEqual([
      '1 1100001',
      '1100010',
      '0',
    ]);
  });

  test('a DIP switch keeps its first switch on the first pin, and a direction takes its arrow key', async () => {
    const { circuit } = await read(
      circ(
        [comp('DipSwitch', { number: 2 }), pins('>left@10,0'), comp('Button', { label: '<' }, 90)],
        EVOLUTION,
      ),
    );
    expect(circuit.sheets[0].parts).toMatchObject([
      { pins: { out1: 'left' } },
      {},
      { id: '<', key: 'ArrowLeft' },
    ]);
  });

  test('the power-on reset lasts its seconds', async () => {
    const sim = await start([comp('POR'), pins('>y@0,0')], EVOLUTION);
    expect(['1999ms', '1ms', '9s'].map((span) => (sim.run(span), sim.get('y')))).toEqual([1, 0, 0]);
  });
});
