import type { Feature } from '../../feature.ts';

/** The first picture goes before fetching the rest of the app. */
const CALM_MS = 2000;

export default {
  start() {
    if (import.meta.env.DEV) return;
    // Without a service worker the app still works, only not offline.
    setTimeout(() => navigator.serviceWorker?.register('./sw.js').catch(() => undefined), CALM_MS);
  },
} satisfies Feature;
