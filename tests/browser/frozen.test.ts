import { readFileSync } from 'node:fs';
import { expect, inject, it } from 'vitest';
import { openApp } from './support/page.ts';

const frozen = (name: string) => readFileSync(`tests/frozen/format-1/${name}`, 'utf8');

it('an autosave of format 1 opens whole', async (context) => {
  const page = await openApp(context, '?circuit=full-adder');
  const stored = { work: JSON.parse(frozen('autosave.json')), text: frozen('die.pharos.json') };
  // The database as version 1 made it, built without the app's own code.
  await page.goto(`${inject('appUrl')}pharos.svg`);
  await page.evaluate(
    ({ work, text }) =>
      new Promise((resolve, reject) => {
        const opening = indexedDB.open('pharos', 1);
        opening.onupgradeneeded = () => {
          opening.result.createObjectStore('works', { keyPath: 'id' }).put(work);
          opening.result.createObjectStore('texts').put(text, work.id);
        };
        opening.onsuccess = () => resolve(opening.result.close());
        opening.onerror = reject;
      }),
    stored,
  );
  await page.goto(inject('appUrl'));
  await page.locator('[data-autosave=saved]').waitFor();
  const [file] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
  expect([file.suggestedFilename(), readFileSync(await file.path(), 'utf8')]).toEqual([
    'my die.pharos.json',
    stored.text,
  ]);
});
