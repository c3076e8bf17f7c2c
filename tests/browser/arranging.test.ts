import { expect, it } from 'vitest';
import { portsOf } from '../../src/document/part-info.ts';
import { circuitOf, input, output, part as partOf } from '../support/circuits.ts';
import { openCircuit, savedCircuit } from './support/editing.ts';
import { button, command, openApp, part } from './support/page.ts';

it('aligns, distributes, orders ports, brings in a sheet and switches the timing', async (context) => {
  const page = await openApp(context, '?new');
  const ports = [
    { ...input('a'), at: [0, 0] },
    { ...input('b'), at: [7, 4] },
    { ...input('c'), at: [3, 20] },
  ];
  await openCircuit(page, circuitOf(ports, { spare: [output('y'), partOf('K', 'constant', { out: 'y' })] }));
  await part(page, 'a').click();
  await page.keyboard.press('Control+a');
  await command(page, 'Align left');
  await command(page, 'Distribute down');
  await page.keyboard.press('Escape');

  await command(page, 'Arrange the ports');
  await button(page, 'Move c earlier').click();
  await page.getByLabel('Side of a').selectOption('top');
  await button(page, 'Done').click();

  await command(page, 'Bring in a sheet');
  await page.getByLabel('From a shipped circuit').selectOption('ludo');
  await page.getByRole('dialog').getByText('referee', { exact: true }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Ideal timing').click();

  const { sheets, timing } = await savedCircuit(page);
  expect(sheets[0].parts.map(({ at }) => at)).toEqual([
    [0, 0],
    [0, 10],
    [0, 20],
  ]);
  const pins = [...portsOf(sheets[0])];
  expect(pins.filter(([, { side }]) => side === 'left').map(([id]) => id)).toEqual(['c', 'b']);
  expect(pins.find(([id]) => id === 'a')?.[1].side).toBe('top');
  expect(sheets.map(({ name }) => name).sort()).toEqual(['main', 'press', 'referee', 'spare', 'turns']);
  expect(timing).toBe('timed');
});
