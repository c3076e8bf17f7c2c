import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Circuit } from '../../src/document/circuit.ts';
import { parseCircuit } from '../../src/document/read.ts';

export const GAMES = ['ludo', 'blackjack-table', 'blackjack-fsm', 'mastermind', 'pacman'];

export function gameFile(name: string): string {
  return fileURLToPath(new URL(`../../circuits/${name}.pharos.json`, import.meta.url));
}

export function gameText(name: string): string {
  return readFileSync(gameFile(name), 'utf8');
}

export function readGame(name: string): Circuit {
  return parseCircuit(gameText(name));
}
