import { expect, test } from 'vitest';
import { button, openApp, part, shows } from './support/page.ts';

const SLOWLY = { timeout: 90_000 };

test('Pac-Man is played with the arrow keys and seen on the monitor', async (context) => {
  const page = await openApp(context, '?circuit=pacman');
  const valueOf = async (id) => Number(await part(page, id).getAttribute('data-value'));
  const colorAt = (x, y) =>
    page
      .locator('[data-picture=screen]')
      .evaluate((canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data], [x, y]);
  // The middle of the dot on Pac-Man's left, and the back of his head.
  const [dot, head] = [() => colorAt(296, 360), () => colorAt(307, 360)];

  await button(page, 'Run').click();
  await shows(page, 'screen', 'signal', 'locked');
  await shows(page, 'lives_display', 'segments', 'abcdg');
  await expect.poll(dot, SLOWLY).toEqual([255, 204, 170, 255]);
  expect(await head()).toEqual([255, 238, 0, 255]);

  await page.keyboard.down('ArrowLeft');
  await shows(page, 'keyboard', 'keys', 'ArrowLeft');
  await page.keyboard.up('ArrowLeft');
  await expect.poll(() => valueOf('pac_x'), SLOWLY).toBeLessThan(160);
  await button(page, 'Pause').click();
  expect(await valueOf('dots_left')).toBeLessThan(290);
  expect([await dot(), await head()]).toEqual([
    [0, 0, 0, 255],
    [0, 0, 0, 255],
  ]);
});
