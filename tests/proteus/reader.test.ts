import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { CircuitError } from '../../src/base/problems.ts';
import { parseCircuit } from '../../src/document/read.ts';
import { formatCircuit } from '../../src/document/write.ts';
import { mainFilesOf } from '../../src/formats/main-files.ts';
import { readSource } from '../../src/formats/read.ts';
import { sourceIn } from '../../src/formats/source/bundle.ts';
import { completeDrawing } from '../../src/schematic/layout/complete.ts';
import { ADDER, adderBox, gate, HALF_ADDER, open, probe, start, state } from './designs.ts';
import { CUSTOMER_NUMBER, membersOf, pdsprj, type ProjectSpec, VERSIONS } from './pdsprj.ts';

describe.each(Object.entries(VERSIONS))('in the layout of Proteus %s', (_, version) => {
  it('a full adder of two boxes adds', async () => {
    const sim = await start({ ...ADDER, version });
    for (let row = 0; row < 8; row++) {
      const bits = [row & 1, (row >> 1) & 1, row >> 2];
      ['a', 'b', 'cin'].forEach((name, index) => sim.set(name, bits[index]));
      expect(Number(sim.get('sum')) + 2 * Number(sim.get('carry'))).toBe(bits[0] + bits[1] + bits[2]);
    }
    expect(sim.problems).toEqual([]);
  });

  it('keeps a long note with accents, and reads on after graphs and a loose pin', async () => {
    const note = 'Addierer für zwei Bits, '.repeat(4).trim();
    const { circuit } = await open({
      version,
      root: [
        { note },
        { graph: 'DIGITAL', samples: 500 },
        { loosePin: 'A' },
        { graph: 'OTHER' },
        ...state('a'),
        ...probe('y', 'a'),
      ],
    });
    expect(circuit.sheets[0].parts.map((part) => part.text ?? part.id)).toEqual(['a', 'a_2', note]);
  });
});

it('gives a child sheet to the part that owns it, and to no other', async () => {
  const sim = await start({
    devices: { 'MY ADDER': { inputs: ':X :Y', outputs: ':S :C' } },
    root: [
      { device: 'MY ADDER', circuit: 'HALF', nets: { X: 'a', Y: 'n', S: 'sum', C: 'carry' } },
      { device: 'NOT', nets: { D: 'b', Q: 'n' } },
      ...['a', 'b'].flatMap(state),
      ...['sum', 'carry'].flatMap((name) => probe(name)),
    ],
    circuits: { HALF: HALF_ADDER },
  });
  expect([sim.get('sum'), sim.get('carry')]).toEqual([1, 0]);
  sim.set('a', 1);
  expect([sim.get('sum'), sim.get('carry')]).toEqual([0, 1]);
});

describe('the drawing', () => {
  it('is an ordinary circuit, with one sheet for a circuit that is placed twice', async () => {
    const { circuit, problems } = await open(ADDER);
    expect([circuit.sheets.map(({ name }) => name), problems]).toEqual([['main', 'HALF'], []]);
    const text = formatCircuit(circuit);
    expect(formatCircuit(parseCircuit(text))).toBe(text);
    for (const sheet of circuit.sheets) expect(completeDrawing(circuit, sheet).problems).toEqual([]);
  });

  it('keeps the references, the arrangement and the way that parts face', async () => {
    const { circuit } = await open({
      root: [
        { ...gate('AND', 'U7', 'a', 'b', 'c'), at: [0, 20] },
        { ...gate('OR', 'U2', 'a', 'b', 'd'), at: [30, 0], angle: 90 },
        { ...gate('XOR', 'U3', 'c', 'd', 'e'), at: [60, 20], mirror: 1 },
        { frame: [80, 40], at: [-10, -10] },
      ],
    });
    const [frame, u7, u2, u3] = ['frame1', 'U7', 'U2', 'U3'].map((id) =>
      circuit.sheets[0].parts.find((part) => part.id === id)!,
    );
    expect([u7.rotation, u2.rotation, u3.at![1]]).toEqual([undefined, 270, u7.at![1]]);
    expect(u3.mirror).toBe(true);
    expect(u7.at![0] < u2.at![0] && u2.at![0] < u3.at![0] && u7.at![1] < u2.at![1]).toBe(true);
    expect(frame.at![0] < u7.at![0] && frame.at![0] + Number(frame.width) > u3.at![0]).toBe(true);
  });

  it('draws wires where the author did, and labels where the author used names', async () => {
    const { circuit } = await open({
      root: [
        ...state('a'),
        { device: 'NOT', ref: 'U1', nets: { D: 'a', Q: 'q' } },
        { terminal: 'DEFAULT', name: 'far', net: 'q' },
        { terminal: 'DEFAULT', name: 'FAR', net: 'p' },
        { device: 'NOT', ref: 'U2', nets: { D: 'p' } },
      ],
    });
    expect(circuit.sheets[0].nets).toMatchObject([
      { net: 'a', wires: [expect.any(Array)] },
      { net: 'far', style: 'labels' },
    ]);
  });

  it('names inputs and probes by the text beside them', async () => {
    const sim = await start({
      root: [
        { device: 'LOGICSTATE', at: [0, 0], nets: { Q0: 'x' } },
        { device: 'LOGICSTATE', at: [0, -3], nets: { Q0: 'y' }, props: '{STATE=1}' },
        { text: 'Enable', at: [-4, -3] },
        { text: 'Data', at: [-4, 0] },
        { ...gate('NAND', 'U1', 'x', 'y', 'z'), at: [20, 0] },
        { device: 'LOGICPROBE', at: [40, 0], nets: { D0: 'z' } },
        { text: 'Result', at: [41, 0] },
        { text: 'Not a name', at: [70, 0] },
      ],
    });
    expect(['Data', 'Enable', 'Result'].map((name) => sim.get(name))).toEqual([0, 1, 1]);
  });

  it('keeps a heading over a row of probes as text, and a turned text turned', async () => {
    const { circuit } = await open({
      root: [
        ...[0, 3, 6].map((x) => ({ device: 'LOGICPROBE', at: [x, 0] as [number, number] })),
        { text: 'The three outputs', at: [-3, 3] },
        { text: 'Sideways', at: [40, 0], angle: 90 },
      ],
    });
    expect(circuit.sheets[0].parts.filter(({ type }) => type === 'text')).toMatchObject([
      { text: 'The three outputs' },
      { text: 'Sideways', rotation: 270 },
    ]);
  });

  it('puts several root sheets on the main sheet, where they share their names', async () => {
    const sim = await start({
      root: state('a'),
      moreRoots: [[{ label: 'A', net: 'n' }, { device: 'NOT', nets: { D: 'n', Q: 'y' } }, ...probe('y')]],
    });
    expect(sim.get('y')).toBe(1);
    sim.set('a', 1);
    expect(sim.get('y')).toBe(0);
  });
});

it('joins ranges bit by bit from the left', async () => {
  const sim = await start({
    root: [
      ...state('A0'),
      ...state('A1'),
      { terminal: 'DEFAULT', name: 'A[1..0]', net: 'bus' },
      { box: 'SUB1', circuit: 'GREATER', inputs: { 'D[0..1]': 'bus' }, outputs: { Y: 'y' } },
      ...probe('y'),
    ],
    circuits: {
      GREATER: [
        { terminal: 'INPUT', name: 'D[0..1]' },
        { label: 'D0', net: 'high' },
        { label: 'D1', net: 'low' },
        { device: 'NOT', nets: { D: 'low', Q: 'n' } },
        gate('AND', 'U1', 'high', 'n', 'y'),
        { terminal: 'OUTPUT', name: 'Y', net: 'y' },
      ],
    },
  });
  sim.set('A1', 1);
  expect(sim.get('y')).toBe(1);
  sim.set('A0', 1);
  expect(sim.get('y')).toBe(0);
});

it('takes neither the customer number nor a stored folder into the circuit', async () => {
  const devices = { 2732: { inputs: '8:A0', outputs: '9:D0' } };
  const reading = await open({
    devices,
    root: [{ device: '2732', props: '{FILE=C:\\Users\\someone\\words.hex}' }],
  });
  expect(reading.problems[0].message).toContain('its file "words.hex" was not found');
  expect(JSON.stringify(reading)).not.toMatch(new RegExp(`someone|${CUSTOMER_NUMBER}`));
});

it("opens a folder's project, not Proteus's backups of it", () => {
  const paths = [
    'lab/adder.pdsprj',
    'lab/Project Backups/adder [20250216, 09-20-34].pdsprj',
    'lab/adder.DSN',
  ];
  expect(mainFilesOf(new Map(paths.map((path) => [path, pdsprj(ADDER)])))).toEqual([paths[0]]);
});

describe('a file that cannot be read', () => {
  const read = (bytes: Uint8Array, name = 'lab.pdsprj') =>
    readSource(sourceIn(new Map([[name, bytes]]), name));
  const members = membersOf(ADDER);
  const withMember = (name: string, bytes: Uint8Array) =>
    zipSync({ ...members, [name]: bytes }, { level: 0 });

  it.each<[string, () => Uint8Array, string | RegExp]>([
    ['is cut off', () => pdsprj(ADDER).slice(0, 500), /^lab\.pdsprj: .*cut off/],
    ['is no zip', () => strToU8('hello'), /^lab\.pdsprj: /],
    ['has no schematic', () => zipSync({ 'PROJECT.XML': members['PROJECT.XML'] }), 'it has no ROOT.DSN'],
    [
      'has a wrong checksum',
      () => withMember('ROOT.CDB', members['ROOT.CDB']).map((byte, at) => (at === 2000 ? byte ^ 1 : byte)),
      /^lab\.pdsprj: .*damaged/,
    ],
    [
      'has a cut-off schematic',
      () => withMember('ROOT.DSN', members['ROOT.DSN'].slice(0, -40)),
      /^lab\.pdsprj: ROOT\.DSN in it is damaged at byte \d+/,
    ],
    [
      'has a huge count',
      () => withMember('ROOT.CDB', Uint8Array.of(7, 0, 0, 0, 255, 255, 255, 127)),
      'a list cannot have 2147483647 items',
    ],
    [
      'has a sheet inside itself',
      () => pdsprj({ root: [adderBox('S', 'a', 'b')], circuits: { HALF: [adderBox('T', 'a', 'b')] } }),
      'lab.pdsprj: "HALF" includes itself',
    ],
  ])('because it %s is refused', async (_, bytes, message) => {
    await expect(read(bytes())).rejects.toThrow(message);
  });

  it('from Proteus 7 is named as such', async () => {
    await expect(read(strToU8('ISIS SCHEMATIC FILE'), 'OLD.DSN')).rejects.toThrow(
      /^OLD\.DSN: .*Proteus 7.*\.pdsprj/,
    );
  });

  it('is not unfolded when each of many circuits places the next one twice', async () => {
    const level = (depth: number) => ['L', 'R'].map((box) => ({ box, circuit: `C${depth}` }));
    const circuits: ProjectSpec['circuits'] = { C60: HALF_ADDER };
    for (let depth = 0; depth < 60; depth++) circuits[`C${depth}`] = level(depth + 1);
    await expect(start({ root: level(0), circuits })).rejects.toThrow(/limit/);
  });

  it('never gives anything but a circuit that opens again, or a CircuitError', () => {
    const change = fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(0, 1, 0x28, 0xff), fc.nat(255)));
    const damage = fc.tuple(
      fc.constantFrom('ROOT.DSN', 'ROOT.DSN', 'ROOT.CDB'),
      fc.noBias(fc.array(change, { minLength: 1, maxLength: 4 })),
    );
    return fc.assert(
      fc.asyncProperty(damage, async ([name, changes]) => {
        const bytes = members[name].slice();
        // The first kilobyte of the schematic is a header that is passed over.
        const from = name === 'ROOT.DSN' ? 988 : 0;
        for (const [at, byte] of changes) bytes[from + (at % (bytes.length - from))] = byte;
        const reading = await read(withMember(name, bytes)).catch((error) => {
          if (!(error instanceof CircuitError)) throw error;
          expect(error.message).toMatch(/^lab\.pdsprj[:,] /);
        });
        if (reading) parseCircuit(formatCircuit(reading.circuit));
      }),
      { numRuns: 200 },
    );
  });
});
