import { type Draft, produce } from 'immer';
import { expect, test } from 'vitest';
import type { Circuit } from '../../src/document/circuit.ts';
import { failedTests, shipped, shippedText } from './support.ts';

const ludo = shipped('ludo');
const GRADER = [{ name: 'ludo.scenarios', lines: shippedText('ludo.scenarios').split('\n') }];

type Change = (circuit: Draft<Circuit>) => void;

const sheetOf = (circuit: Draft<Circuit>, sheet: string) =>
  circuit.sheets.find(({ name }) => name === sheet)!;

/** `path` is a sheet and a part's id; the part's `pins` are merged, and its other settings replaced. */
function edit(path: string, { pins = {}, ...settings }: Record<string, unknown> & { pins?: object }): Change {
  const [sheet, id] = path.split('/');
  return (circuit) => {
    const part = sheetOf(circuit, sheet).parts.find((each) => each.id === id)!;
    Object.assign(part, settings, { pins: { ...part.pins, ...pins } });
  };
}

/** Puts a transition first, in place of one between the same states. */
function arrow(
  sheet: string,
  from: string,
  to: string,
  when: string,
  outputs?: Record<string, number>,
): Change {
  return (circuit) => {
    const machine = sheetOf(circuit, sheet).machine!;
    const others = machine.transitions!.filter((each) => each.from !== from || each.to !== to);
    machine.transitions = [{ from, to, when, outputs }, ...others];
  };
}

function grade(changes: readonly Change[]) {
  const handIn = produce(ludo, (circuit) => changes.forEach((change) => change(circuit)));
  return failedTests(handIn, GRADER);
}

test.each<[string, Change[]]>([
  ['as it is shipped', []],
  [
    'with other student numbers, the shortest delay and quick steps',
    [
      edit('main/student_1', { value: 7 }),
      edit('timer/ticks', { limit: 4 }),
      edit('timer/beats', { width: 6, limit: 39 }),
    ],
  ],
  [
    'with the longest delay and slow steps',
    [edit('timer/ticks', { limit: 30 }), edit('timer/beats', { limit: 7 })],
  ],
])('Ludo passes %s', async (_, changes) => {
  expect(await grade(changes)).toEqual([]);
});

test.each<[fault: string, rule: string, ...changes: Change[]]>([
  ['Reset does nothing', 'Rule 1: Reset', (circuit) => void delete sheetOf(circuit, 'turns').machine!.reset],
  ['Start restarts a game', 'Rule 2: Start does nothing', arrow('turns', 'BLUE', 'IDLE', 'start')],
  ['anybody may roll', 'Rule 3: a roll button works only', edit('player/G1', { pins: { in0: 'pressed' } })],
  ['a held button rolls again', 'Rule 3: a button held', edit('player/G1', { pins: { in1: 'roll' } })],
  [
    'the die never shows a six',
    'Rule 4: every value',
    edit('die/U1', { pins: { in1: 'by_hand' } }),
    edit('main/red_manual', { value: 3 }),
  ],
  ['the die shows too soon', 'Rule 4: the die is blank', edit('timer/beats', { limit: 6 })],
  ['the die shows too late', 'Rule 4: the die is blank', edit('timer/beats', { limit: 10 })],
  [
    '0 and 7 are thrown',
    'Rule 5: a manual value of 0 or 7',
    arrow('moves', 'READY', 'BY_HAND', 'go and manual', { take: 1 }),
  ],
  ['a five enters', 'Rule 6: only a six', arrow('moves', 'SHOW', 'ENTER', 'not placed and value >= 5')],
  ['one LED is miswired', 'Rule 7: a piece visits', edit('main/blue_13', { pins: { in: 'blue[12]' } })],
  [
    'pieces crawl',
    'Rule 7: the turn passes',
    edit('timer/ticks', { width: 6, limit: 44 }),
    edit('timer/beats', { limit: 4 }),
  ],
  ['nobody is sent off', 'Rule 8: landing', edit('piece/G1', { pins: { in1: 'clear' } })],
  ['home is a cell further', 'Rule 9: home follows', edit('piece/K1', { value: 41 })],
  ['a win is gone at once', "Rule 10: blue's win", arrow('turns', 'BLUE_WON', 'IDLE', 'blue_home')],
])('when %s, it names "%s…"', async (_, rule, ...changes) => {
  const failed = await grade(changes);
  expect(failed).toContainEqual(expect.stringContaining(rule));
  // A student is told what is wrong, not that everything is.
  expect(failed.length).toBeLessThanOrEqual(5);
});
