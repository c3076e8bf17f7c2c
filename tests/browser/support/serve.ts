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

async function buildApp() {
  const folder = await mkdtemp(join(tmpdir(), 'pharos-app-'));
  // In a process of its own, since Vitest's NODE_ENV would make it a development build.
  const build = ['node_modules/vite/bin/vite.js', 'build', '--outDir', folder, '--emptyOutDir'];
  await promisify(execFile)(process.execPath, build, { env: { ...process.env, NODE_ENV: 'production' } });
  return folder;
}

/** Serves the app on loopback: the build in the folder that `PHAROS_APP` names, else a fresh one. */
export async function serveApp() {
  const folder = process.env.PHAROS_APP ?? (await buildApp());
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    appType: 'mpa',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  async function close() {
    await server.close();
    if (!process.env.PHAROS_APP) await rm(folder, { recursive: true });
  }
  return { url: server.resolvedUrls!.local[0], folder, close };
}

export default async function setup(project: TestProject) {
  const { url, folder, close } = await serveApp();
  project.provide('appUrl', url);
  project.provide('appFolder', folder);
  return close;
}
