import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findProgram } from '../../support/outside.ts';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The browser that `PHAROS_CHROMIUM` names, else one on PATH. */
export function findChromium() {
  return (
    process.env.PHAROS_CHROMIUM ??
    findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome') ??
    USUAL_PLACES.find((path) => existsSync(path))
  );
}

export function launchChromium(executablePath = findChromium()) {
  return chromium.launch({ executablePath, args: FLAGS });
}
