import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { expect, inject, test } from 'vitest';
import { inWindow, openCircuit } from './support/editing.ts';
import { button, command, openApp, part, shows } from './support/page.ts';

/** The example of the file format, with its subcircuit placed twice and no positions. */
const BLINKERS = {
  pharos: 1,
  sheets: [
    {
      name: 'main',
      parts: [
        { id: 'Clk', type: 'clock', frequency: 2, pins: { out: 'clk' } },
        { id: 'U1', type: 'subcircuit', sheet: 'toggle', pins: { clk: 'clk', q: 'blink' } },
        { id: 'U2', type: 'subcircuit', sheet: 'toggle', pins: { clk: 'never' } },
        { id: 'GND', type: 'constant', pins: { out: 'never' } },
        { id: 'lamp', type: 'led', color: 'red', pins: { in: 'blink' } },
      ],
    },
    {
      name: 'toggle',
      parts: [
        { id: 'clk', type: 'input', at: [0, 0], pins: { out: 'clk' } },
        { id: 'FF', type: 'dff', at: [14, 0], pins: { d: 'next', clk: 'clk', q: 'q', qn: 'next' } },
        { id: 'inner', type: 'led', at: [28, 0], pins: { in: 'q' } },
        { id: 'q', type: 'output', at: [28, 8], pins: { in: 'q' } },
      ],
    },
  ],
};

const time = (page: Page) => page.locator('[data-status=time]');

test('Ludo opens first, stopped and fitted, in under 300 kB of compressed script', async (context) => {
  const page = await openApp(context);
  await shows(page, 'red_0', 'lit', 'false');
  expect(await part(page, 'status_0').getAttribute('data-segments')).toBe('');
  expect(
    await Promise.all(
      ['Run', 'Pause', 'Step', 'Stop'].map((name) => page.getByRole('button', { name }).isEnabled()),
    ),
  ).toEqual([true, false, true, false]);

  const canvas = (await page.locator('[data-canvas]').boundingBox())!;
  const drawn = await page
    .locator('[data-canvas] svg > g > g')
    .first()
    .evaluate((group) => group.getBoundingClientRect().toJSON());
  const margins = [
    drawn.x - canvas.x,
    drawn.y - canvas.y,
    canvas.x + canvas.width - drawn.right,
    canvas.y + canvas.height - drawn.bottom,
  ];
  expect(Math.min(...margins)).toBeGreaterThan(0);
  expect(Math.min(...margins)).toBeLessThan(40);

  const scripts = new Set<string>();
  page.context().on('request', (request) => scripts.add(new URL(request.url()).pathname));
  await Promise.all([page.waitForEvent('worker'), page.reload()]);
  await page.waitForLoadState('networkidle');
  const files = [...scripts].filter((path) => path.endsWith('.js') && path !== '/sw.js');
  expect(files.some((path) => path.includes('simulation.worker'))).toBe(true);
  const sizes = await Promise.all(
    files.map(async (path) => gzipSync(await readFile(join(inject('appFolder'), path))).length),
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

test('a netlist is laid out, steps, runs by itself, and each instance is seen alive', async (context) => {
  const page = await openApp(context, '?new');
  await openCircuit(page, BLINKERS);
  await part(page, 'U1').waitFor();
  await button(page, 'Step').click();
  await shows(page, 'lamp', 'lit', 'true');
  expect(await time(page).textContent()).toBe('250 ms');

  await part(page, 'U1').dblclick();
  await shows(page, 'inner', 'lit', 'true');
  expect(await page.getByRole('navigation', { name: 'Breadcrumb' }).innerText()).toMatch(
    /main\s+U1\s+toggle/,
  );
  await page.getByRole('treeitem', { name: 'U2' }).click();
  await shows(page, 'inner', 'lit', 'false');
  await page.keyboard.press('u');

  await button(page, 'Run').click();
  await shows(page, 'lamp', 'lit', 'false');
  await shows(page, 'lamp', 'lit', 'true');
  await button(page, 'Stop').click();
  await shows(page, 'lamp', 'lit', 'false');
  expect(await page.locator('[data-level]').count()).toBe(0);
  expect(await button(page, 'Undo').isEnabled()).toBe(false);
});

test('a paused page asks for no frames, and a crashed Worker costs no work', async (context) => {
  const page = await openApp(context, '?circuit=ludo');
  await button(page, 'Run').click();
  await part(page, 'Start').click();
  await shows(page, 'status_0', 'segments', 'abefg');
  await button(page, 'Pause').click();
  await page.getByText('Paused').waitFor();
  const frames = await page.evaluate(async () => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 300));
    const request = requestAnimationFrame;
    for (let frame = 0; frame < 5; frame++) await pause().then(() => new Promise(request));
    let count = 0;
    window.requestAnimationFrame = (callback) => (count++, request(callback));
    await pause();
    return count;
  });
  expect(frames).toBe(0);

  const worker = page.workers().find((each) => each.url().includes('simulation'))!;
  await worker.evaluate(() => {
    setTimeout(() => reportError(new Error('out of luck')), 50);
  });
  await page.getByText('The simulator crashed').waitFor();
  await button(page, 'Start again').click();
  await page.keyboard.press('s');
  await shows(page, 'status_0', 'segments', 'abefg');
});

test('problems are listed, and a click shows the place', async (context) => {
  const page = await openApp(context, '?new');
  const clash = [
    { id: 'one', type: 'constant', value: 1, at: [0, 0], pins: { out: 'both' } },
    { id: 'zero', type: 'constant', at: [0, 6], pins: { out: 'both' } },
    { id: 'G', type: 'and', at: [14, 2], pins: { in0: 'both' } },
  ];
  const main = [{ id: 'U1', type: 'subcircuit', sheet: 'clash', at: [0, 0] }];
  await openCircuit(page, {
    pharos: 1,
    sheets: [
      { name: 'main', parts: main },
      { name: 'clash', parts: clash },
    ],
  });
  await page.getByRole('button', { name: 'Problems' }).click();
  await page.locator('[data-problem=contention]').waitFor();
  await page.locator('[data-problem=floating]').click();
  expect(await page.locator('[data-inspector]').getByLabel('Id', { exact: true }).inputValue()).toBe('G');
  await command(page, 'Power on');
  for (const level of ['x', 'z'])
    await page.locator(`[data-level=${level}]`).first().waitFor({ state: 'attached' });
  expect(await page.locator('[data-problem=contention]').count()).toBe(1);
});

test('Ctrl and the wheel zoom at the pointer, and fingers pan, pinch and play on an embedded sheet', async (context) => {
  const page = await openApp(context, '?circuit=ludo&embed=sheets', {
    hasTouch: true,
    viewport: { width: 820, height: 1100 },
  });
  expect(await page.getByRole('tree').count()).toBe(0);
  const scale = async () => (await inWindow(page, [1, 0]))[0] - (await inWindow(page, [0, 0]))[0];
  const [before, anchor] = [await scale(), await inWindow(page, [40, 40])];
  await page.mouse.move(...anchor);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -120);
  await page.keyboard.up('Control');
  await expect.poll(scale).toBeGreaterThan(before * 1.1);
  expect(Math.abs((await inWindow(page, [40, 40]))[0] - anchor[0])).toBeLessThan(1.5);

  await page.keyboard.press('f');
  const session = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...xs: number[]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 120, id })) });
  await touch('touchStart', 300, 400);
  await touch('touchMove', 250, 450);
  await touch('touchEnd');
  await expect.poll(async () => (await scale()) / before).toBeCloseTo(2, 1);

  await button(page, 'More').tap();
  await page.getByRole('menuitem', { name: 'Fit to window' }).tap();
  await button(page, 'Run').tap();
  await part(page, 'Start').tap();
  await shows(page, 'status_0', 'segments', 'abefg');
});

test('the status bar says what holds a run back, until that is changed', async (context) => {
  const page = await openApp(context);
  const parts = [
    { id: 'Clk', type: 'clock', frequency: 1e8, at: [0, 0], pins: { out: 'clk' } },
    { id: 'U1', type: 'counter', width: 16, at: [16, 0], pins: { clk: 'clk', q: 'count' } },
  ];
  await openCircuit(page, { pharos: 1, timing: 'timed', sheets: [{ name: 'main', parts }] });
  await button(page, 'Run').click();
  const advice = page.locator('[data-status="advice"]');
  expect(await advice.innerText()).toBe('Slow the clock, or choose ideal timing.');
  expect(await advice.getAttribute('title')).toMatch(/longest path takes 10ns/);
  expect(await page.locator('footer').evaluate((bar) => bar.scrollWidth <= bar.clientWidth)).toBe(true);
  await button(page, 'Timed').click();
  await page.getByRole('button', { name: 'Compiled engine' }).waitFor();
  await advice.waitFor({ state: 'detached' });

  await button(page, 'Analyser').click();
  await page.getByLabel('Add a net of this sheet').selectOption('clk');
  expect(await advice.innerText()).toBe('Stop watching clk.');
});
