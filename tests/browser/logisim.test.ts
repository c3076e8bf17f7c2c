import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { needData } from '../support/outside.ts';
import { button, openApp, part } from './support/page.ts';

it("plays Logisim's Snake from a zip, with the arrow keys", async (context) => {
  const files = ['snake.circ', 'ETF Logisim Library v1.5/ETF.circ'];
  const zip = zipSync(
    Object.fromEntries(files.map((file) => [file, readFileSync(needData(context, 'logisim/snake', file))])),
  );
  const page = await openApp(context, '?new');
  const chooser = page.waitForEvent('filechooser');
  await page.title();
  await page.keyboard.press('Control+o');
  await (
    await chooser
  ).setFiles({ name: 'snake.zip', mimeType: 'application/zip', buffer: Buffer.from(zip) });
  await part(page, 'DS1').waitFor();
  await button(page, 'Run').click();

  // The lit dots are one path, far smaller than the matrix.
  const snake = () =>
    page
      .locator('[data-canvas] path:not([data-part] *, [data-net] *)')
      .evaluateAll((paths: SVGPathElement[]) => {
        const lit = paths
          .map((path) => path.getBBox())
          .find(({ width, height }) => width > 1 && height > 1 && width < 40);
        return [lit?.width ?? 0, lit?.height ?? 0];
      });
  await expect.poll(async () => (await snake())[0], { timeout: 20_000 }).toBeGreaterThan(5);
  expect((await snake())[1]).toBeLessThan(2);
  await page.keyboard.press('ArrowDown', { delay: 100 });
  await expect.poll(async () => (await snake())[1], { timeout: 20_000 }).toBeGreaterThan(7);
  await button(page, 'Pause').click();
});
