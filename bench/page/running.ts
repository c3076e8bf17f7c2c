import type { Page } from 'playwright-core';

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name, exact: true }).click();
}

export async function addLanes(page: Page, nets: readonly string[]): Promise<void> {
  await press(page, 'Analyser');
  for (const net of nets) await page.getByLabel('Add a net of this sheet').selectOption(net);
}

export async function runAt(page: Page, speed: string): Promise<void> {
  await page.getByLabel('Speed', { exact: true }).selectOption({ label: speed });
  await press(page, 'Run');
}

/** Whole simulated seconds so far. */
export async function secondsRun(page: Page): Promise<number> {
  return Number(
    /^(\d+)[.\d]* s$/.exec((await page.locator('[data-status=time]').textContent()) ?? '')?.[1] ?? 0,
  );
}
