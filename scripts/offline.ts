import { VitePWA } from 'vite-plugin-pwa';

const LARGEST_PRECACHED = 4 * 2 ** 20;

/**
 * Makes the built app installable, and usable offline after one visit. A new version waits until every tab of
 * the old one has closed, and never reloads a page, so an update cannot cost unsaved work.
 */
export function offline(): ReturnType<typeof VitePWA> {
  return VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Pharos',
      short_name: 'Pharos',
      description: 'A schematic simulator for digital logic',
      display: 'standalone',
      theme_color: '#14171f',
      background_color: '#14171f',
      icons: [{ src: 'pharos.svg', sizes: 'any', type: 'image/svg+xml' }],
    },
    workbox: {
      globPatterns: ['**/*.{html,js,css,json,svg,png,webp,woff2}'],
      globIgnores: ['**/resources-yosys-*.js'],
      maximumFileSizeToCacheInBytes: LARGEST_PRECACHED,
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      // The page itself comes from the server whenever there is one: `pharos serve FILE` marks it.
      directoryIndex: null,
      navigateFallback: null,
      runtimeCaching: [
        {
          urlPattern: ({ request }) => request.mode === 'navigate',
          handler: 'NetworkOnly',
          options: { precacheFallback: { fallbackURL: 'index.html' } },
        },
        // Yosys is too large to fetch unasked, so it is kept from its first use on.
        {
          urlPattern: /\/assets\/(resources-yosys-[^/]+\.js|[^/]+\.(wasm|v))$/,
          handler: 'CacheFirst',
          options: { cacheName: 'pharos-yosys', expiration: { maxEntries: 24 } },
        },
      ],
    },
  });
}
