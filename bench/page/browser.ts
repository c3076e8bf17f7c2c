import type { Browser, Page } from 'playwright-core';
import { findChromium, launchChromium } from '../../tests/browser/support/chromium.ts';
import { serveApp } from '../../tests/browser/support/serve.ts';

/** Opens the app at an address, with an empty cache and storage. `prepare` runs before the page's own scripts. */
export type Opener = (address: string, prepare?: string) => Promise<Page>;

/** Builds and serves the app for some measurements; without a Chromium it says so, and makes none. */
export async function withApp(measure: (open: Opener, browser: Browser) => Promise<void>): Promise<void> {
  if (!findChromium()) return console.log('Not measured: Chromium is missing.\n');
  const app = await serveApp();
  const browser = await launchChromium();
  const open: Opener = async (address, prepare = '') => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
    // tsx names functions through a helper, which those that are sent to the page expect to find there.
    await page.addInitScript(`globalThis.__name = (named) => named; ${prepare}`);
    await page.goto(app.url + address);
    await page.locator('[data-canvas]').waitFor();
    return page;
  };
  try {
    await measure(open, browser);
  } finally {
    await browser.close();
    await app.close();
  }
}

export interface Cost {
  /** Processor time in milliseconds: of the page's main thread, and of all the browser's processes. */
  readonly thread: number;
  readonly browser: number;
  readonly wall: number;
}

export async function costOf(page: Page, work: () => Promise<unknown>): Promise<Cost> {
  const tab = await page.context().newCDPSession(page);
  const whole = await page.context().browser()?.newBrowserCDPSession();
  await tab.send('Performance.enable');
  const read = async (): Promise<number[]> => {
    const { metrics } = await tab.send('Performance.getMetrics');
    const { processInfo = [] } = (await whole?.send('SystemInfo.getProcessInfo')) ?? {};
    const thread = metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
    return [
      1000 * thread,
      1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
      performance.now(),
    ];
  };
  const before = await read();
  await work();
  const [thread, browser, wall] = (await read()).map((value, index) => value - before[index]);
  await tab.detach();
  return { thread, browser, wall };
}

/** How many pictures the page draws in a second, over some time. */
export function frameRate(page: Page, milliseconds: number): Promise<number> {
  return page.evaluate(async (span) => {
    const start = await new Promise(requestAnimationFrame);
    let [now, frames] = [start, 0];
    for (; now - start < span; frames++) now = await new Promise(requestAnimationFrame);
    return (1000 * frames) / (now - start);
  }, milliseconds);
}
