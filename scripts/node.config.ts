import { readFileSync } from 'node:fs';
import { defineConfig } from 'vite';

/** Each also holds what its files import. None may need Node, since the library for browsers shares them. */
const CHUNKS = [
  // What the command needs before it reads a circuit.
  { name: 'base', test: /src[\\/](base[\\/]|formats[\\/]file-kinds|document[\\/]names)/, priority: 1 },
  { name: 'core', test: /src[\\/](simulation[\\/](library|names)|formats[\\/]read)\.ts/ },
];

/** Builds the library and the command, with all that they need but Yosys bundled in. */
export default defineConfig({
  publicDir: false,
  logLevel: 'warn',
  // write-file-atomic names its temporary files after `__filename`, which an ES module lacks.
  define: { __filename: 'import.meta.url' },
  // The full decoder holds tables for East Asian encodings, which would slow every start.
  resolve: { alias: { '@exodus/bytes/encoding-browser.js': '@exodus/bytes/encoding-lite.js' } },
  plugins: [
    {
      name: 'types',
      generateBundle() {
        for (const fileName of ['index.d.ts', 'library.d.ts']) {
          this.emitFile({ type: 'asset', fileName, source: readFileSync(`src/node/types/${fileName}`) });
        }
      },
    },
  ],
  ssr: { noExternal: true, external: ['@yowasp/yosys'], resolve: { mainFields: ['module', 'main'] } },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    rolldownOptions: {
      input: {
        index: 'src/node/index.ts',
        library: 'src/simulation/library.ts',
        cli: 'src/node/cli.ts',
        'grading-worker': 'src/node/grading/worker.ts',
      },
      output: {
        // One flat folder, so that every chunk finds the worker and the app beside itself.
        chunkFileNames: '[name]-[hash].js',
        // Loading is most of a short run, and costs by the byte and by the file. Names stay, for stack traces.
        minify: { compress: false, mangle: false },
        codeSplitting: { groups: CHUNKS },
      },
    },
  },
});
