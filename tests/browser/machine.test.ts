import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { button, command, openApp, part } from './support/page.ts';

const state = (page: Page, name: string) => page.locator(`[data-state="${name}"] > rect`);
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const appears = (locator: Locator) => locator.waitFor({ state: 'attached' });

async function pointIn(locator: Locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return [x + width * across, y + height * down] as const;
}

async function drag(page: Page, from: readonly [number, number], to: readonly [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

async function type(page: Page, text: string) {
  await page.locator('[data-first-field]:focus').fill(text);
  await page.keyboard.press('Enter');
}

async function newMachine(page: Page) {
  await command(page, 'New state machine');
  await state(page, 'IDLE').waitFor();
}

it('draws and edits a diagram, marks a wrong condition, and undoes it all', async (context) => {
  const page = await openApp(context, '?circuit=full-adder');
  await newMachine(page);
  const [x, y] = await pointIn(state(page, 'BUSY'));
  await page.mouse.dblclick(x - 120, y + 200);
  await type(page, 'DONE');
  await page.getByText('state DONE cannot be reached').waitFor();

  await drag(page, await pointIn(state(page, 'BUSY'), 0.5, 1), await pointIn(state(page, 'DONE')));
  await type(page, 'go and rest');
  expect(await page.locator('.fault mark').textContent()).toBe('rest');
  await type(page, 'reset');
  await page.getByText('BUSY → IDLE wins').first().waitFor();
  await type(page, 'go and reset');
  await page.getByRole('group', { name: 'Faults' }).waitFor({ state: 'detached' });

  const before = await pointIn(state(page, 'DONE'));
  await drag(page, before, [before[0] - 150, before[1]]);
  expect((await pointIn(state(page, 'DONE')))[0]).toBeLessThan(before[0] - 100);
  await page.keyboard.press('Delete');
  await state(page, 'DONE').waitFor({ state: 'detached' });
  expect(await page.locator('[data-transition]').count()).toBe(2);

  await field(page, 'Name of input 3').fill('start');
  await page.keyboard.press('Enter');
  await page.locator('[data-label="1"]', { hasText: 'not start' }).waitFor();
  await page.locator('[data-canvas]').focus();
  for (let step = 0; step < 3; step++) await page.keyboard.press('Control+z');
  await page.locator('[data-label="2"]', { hasText: 'go and reset' }).waitFor();
  expect(await pointIn(state(page, 'DONE'))).toEqual(before);
  await page.keyboard.press('s');
  await state(page, 'S3').waitFor();
});

it('lights the present state and the last transition', async (context) => {
  const page = await openApp(context, '?circuit=full-adder');
  const { sheets } = JSON.parse(
    /```json\n(.*?)```/s.exec(readFileSync('docs/state-machines.md', 'utf8'))![1],
  );
  const parts = [
    { id: 'Clk', type: 'clock', pins: { out: 'clk' } },
    { id: 'one', type: 'constant', value: 1, pins: { out: 'x' } },
    { id: 'U1', type: 'subcircuit', sheet: 'detector', pins: { clk: 'clk', x: 'x' } },
  ];
  const chooser = page.waitForEvent('filechooser');
  await page.evaluate(() => Object.assign(window, { showOpenFilePicker: undefined }));
  await command(page, 'Open');
  const buffer = Buffer.from(JSON.stringify({ pharos: 1, sheets: [{ name: 'main', parts }, ...sheets] }));
  await (await chooser).setFiles({ name: 'detector.pharos.json', mimeType: 'application/json', buffer });
  await page.mouse.dblclick(...(await pointIn(part(page, 'U1'))));
  await state(page, 'ONE_ZERO').waitFor();

  await button(page, 'Run').click();
  await appears(page.locator('[data-present-state="ONE"]'));
  await appears(page.locator('[data-last-transition="0"]'));
  await button(page, 'Stop').click();
  await page.locator('[data-present-state]').waitFor({ state: 'detached' });
});

it('exports and prints the table, shows the gates, and turns into them', async (context) => {
  const page = await openApp(context, '?circuit=full-adder');
  await newMachine(page);
  await button(page, 'Show the transition table').click();
  const download = page.waitForEvent('download');
  await button(page, 'Export the table as CSV').click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('BUSY,1,not go,IDLE,0,busy\r\n');
  await page.evaluate(() => Object.assign(window, { print: () => undefined }));
  await button(page, 'Print both').click();
  await appears(page.locator('.printed-sheets [data-state="IDLE"]'));
  expect(await page.locator('.printed-sheets tbody tr').count()).toBe(4);
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await button(page, 'Close').click();

  await button(page, 'Show the state machine’s gates').click();
  await field(page, 'Equations').waitFor();
  expect(await field(page, 'Equations').locator('dd').allInnerTexts()).toEqual(["reset'·go", 'Q0']);
  await button(page, 'Turn into gates').click();
  await page.locator('[data-canvas] [data-part="FF0"]').waitFor();
  await page.keyboard.press('Control+z');
  await state(page, 'IDLE').waitFor();
});
