import { times } from '../../src/base/lists.ts';
import type { Part } from '../../src/document/circuit.ts';
import { typeInfo } from '../../src/document/part-info.ts';
import { DEFINITIONS } from '../../src/parts/catalog.ts';
import type { Dice } from '../engine/dice.ts';
import { circuitOf, input, part } from '../support/circuits.ts';
import { cycles, portsOf } from './simulators.ts';

const TYPES =
  `and or xor nand nor xnor not buffer adder subtractor comparator multiplier divider shifter negator extender
  bitCounter multiplexer demultiplexer decoder priorityEncoder bitSelector segmentDecoder constant dff jkff tff register
  shiftRegister counter random rom ram dualPortRam registerFile`.split(/\s+/);
const WIDTHS = [1, 1, 2, 3, 4, 4, 5, 8, 13, 33, 64];
/** Names that need care in one language or the other. */
const NAMES = [
  'reg',
  'signal',
  'Data',
  'data',
  'تاس',
  'a b',
  '2nd',
  'out',
  'x__y_',
  'constructor',
  'état',
  'i',
  'unsigned',
];
/** These would float an output, or store without a clock. */
const LEFT_ALONE = [
  'delay',
  'edge',
  'edgeAtPowerOn',
  'sharedBus',
  'selectPin',
  'outputEnablePins',
  'twoClocks',
  'disabled',
  'floating',
  'program',
];

interface Net {
  name: string;
  width: number;
}

function randomSettings(dice: Dice, type: string) {
  const specs = DEFINITIONS.get(type)!.settings;
  const width = dice.pick(WIDTHS);
  const settings: Record<string, unknown> = 'width' in specs ? { width } : {};
  for (const [name, { field }] of Object.entries(specs)) {
    if (name === 'width' || LEFT_ALONE.includes(name)) continue;
    if (name === 'contents') settings.contents = [times(2, () => dice.word(width).toString(16)).join(' ')];
    else if (field.kind === 'flag') settings[name] = dice.chance(50);
    else if (field.kind === 'choice') settings[name] = dice.pick(field.options);
    else if (field.kind === 'word')
      settings[name] = `0x${dice.word('width' in specs ? width : 1).toString(16)}`;
    else if (field.kind === 'integer')
      settings[name] = name === 'distanceWidth' ? dice.pick([0, 1, 3, 40]) : 2 + dice.below(3);
  }
  return settings;
}

/** A synchronous sheet of any logic parts, with a tristate bus, over slices of whatever came before. */
function randomSheet(dice: Dice, size: number, inner: Record<string, Part[]> = {}) {
  const parts: Part[] = [input('clk'), input('rst'), input('a', 8), input('b', 64)];
  const nets: Net[] = [
    { name: 'a', width: 8 },
    { name: 'b', width: 64 },
  ];
  const names = [...NAMES];
  const fresh = (width: number) => {
    const name =
      (dice.chance(20) && names.splice(dice.below(names.length), 1)[0]) ||
      `${dice.pick(['n', 'n', 'w'])}${nets.length}`;
    return nets[nets.push({ name, width }) - 1].name;
  };
  const take = (width: number) => {
    const net = dice.pick(nets.filter((each) => each.width >= width));
    const low = dice.below(net.width - width + 1);
    return net.width === width ? net.name : `${net.name}[${low + width - 1}:${low}]`;
  };
  const add = (type: string, pins: Record<string, string>, settings = {}) =>
    parts.push(part(`U${parts.length}`, type, pins, settings));

  for (let count = 0; count < size; count++) {
    const type = dice.pick(TYPES);
    const settings = randomSettings(dice, type);
    const pins = [...typeInfo({ id: 'U', type, ...settings }).pins];
    const inputs = pins.filter(
      ([name, { direction, open }]) =>
        direction === 'in' &&
        name !== 'set' &&
        !/^outputEnable/.test(name) &&
        (open === undefined || dice.chance(60)),
    );
    const wired = inputs.map(([name, { width }]) => [
      name,
      { clk: 'clk', reset: 'rst' }[name] ?? take(width),
    ]);
    const outputs = pins.filter(([, { direction }]) => direction === 'out' && dice.chance(80));
    const invert = [...inputs, ...outputs]
      .map(([name]) => name)
      .filter((name) => name !== 'clk' && name !== 'reset' && dice.chance(10));
    add(type, Object.fromEntries([...wired, ...outputs.map(([name, { width }]) => [name, fresh(width)])]), {
      ...settings,
      invert,
    });
  }
  const [select, first, second] = [take(2), take(3), take(3)];
  add('decoder', { select, out0: 'drive_0', out1: 'drive_1' });
  const bus = fresh(3);
  [first, second].forEach((data, index) =>
    add('tristate', { in: data, enable: `drive_${index}`, out: bus }, { width: 3 }),
  );
  add(dice.pick(['pullup', 'pulldown']), { out: bus }, { width: 3 });

  for (const [sheet, innerParts] of [...Object.entries(inner), ...Object.entries(inner)]) {
    const given = { clk: 'clk', rst: 'rst', a: take(8), b: take(64) };
    const shown = innerParts
      .filter(({ type }) => type === 'output')
      .map(({ id, width }) => [id, fresh(Number(width))]);
    add('subcircuit', { ...given, ...Object.fromEntries(shown) }, { sheet });
  }
  const shown = nets.slice(2).filter(() => dice.chance(70));
  return [
    ...parts,
    ...[...shown, nets[nets.length - 1]].map(({ name, width }, index) =>
      part(`y${index}`, 'output', { in: name }, { width }),
    ),
  ];
}

export function randomDesign(dice: Dice) {
  const inner = { 'inner sheet': randomSheet(dice, 8) };
  const circuit = circuitOf(randomSheet(dice, 25, inner), inner);
  const ports = portsOf(circuit);
  const steps = cycles(
    40,
    ports.pins.inputs.map(({ name, width }) => ({
      isClock: name === 'clk',
      start: '0'.repeat(width),
      next: () =>
        name === 'rst'
          ? String(Number(dice.chance(8)))
          : dice.chance(15)
            ? dice.pick(['0', '1']).repeat(width)
            : dice.bits(width),
    })),
  );
  return { circuit, ports, steps };
}
