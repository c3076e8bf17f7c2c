import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { preview } from 'vite';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    appUrl: string;
    appFolder: string;
  }
}

/** Builds the app as it is released, and serves it on loopback. */
export async function serveApp() {
  const folder = await mkdtemp(join(tmpdir(), 'pharos-app-'));
  // In a process of its own, since Vitest's NODE_ENV would make it a development build.
  const build = ['node_modules/vite/bin/vite.js', 'build', '--outDir', folder, '--emptyOutDir'];
  await promisify(execFile)(process.execPath, build, { env: { ...process.env, NODE_ENV: 'production' } });
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    appType: 'mpa',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  async function close() {
    await server.close();
    await rm(folder, { recursive: true });
  }
  return { url: server.resolvedUrls!.local[0], folder, close };
}

export default async function setup(project: TestProject) {
  const { url, folder, close } = await serveApp();
  project.provide('appUrl', url);
  project.provide('appFolder', folder);
  return close;
}
