import { readFileSync } from 'node:fs';
import { parseCircuit } from '../../src/document/read.ts';
import { Simulation } from '../../src/simulation/simulation.ts';

const TEXT = readFileSync(new URL('../../circuits/pacman.pharos.json', import.meta.url), 'utf8');

export const CELL = 16;
export const BOARD_WIDTH = 26 * CELL;
export const GHOSTS = ['ghost0', 'ghost1', 'ghost2', 'ghost3'];
export const WAYS = { right: [1, 0], down: [0, 1], left: [-1, 0], up: [0, -1] };

const sheetOf = (circuit, name) => circuit.sheets.find((sheet) => sheet.name === name);
const partOf = (circuit, sheet, id) => sheetOf(circuit, sheet).parts.find((part) => part.id === id);

export const MAZE = partOf(JSON.parse(TEXT), 'loader', 'maze').contents.filter(
  (row) => !row.startsWith('//'),
);

/** The maze with some rows replaced, and no dots in the others. */
export function mazeWith(rows) {
  return MAZE.map((row, y) => rows[y] ?? row.replace(/[.o]/g, ' '));
}

/** Replaces the video sheet by a counter that ends a frame every few clocks. */
function withoutVideo(circuit, clocks) {
  const video = sheetOf(circuit, 'video');
  const ports = video.parts.filter(({ type }) => type === 'input' || type === 'output');
  const zeros = ports
    .filter(({ type, id }) => type === 'output' && id !== 'frame')
    .map(({ id, width, pins }) => ({ id: `no_${id}`, type: 'constant', width, pins: { out: pins.in } }));
  const frames = {
    id: 'frames',
    type: 'counter',
    width: 8,
    limit: clocks - 1,
    pins: { clk: 'clk', carry: 'frame' },
  };
  Object.assign(video, { parts: [...ports, ...zeros, frames], nets: undefined });
}

/** A game in play. With `quick`, a frame is a few clocks and makes no picture, so that long games cost little. */
export async function startGame({
  maze = MAZE,
  quick = false,
  seed = 1,
  startColumn = 12,
  startRow = 22,
} = {}) {
  const circuit = JSON.parse(TEXT);
  const clocks = quick ? 128 : 800 * 525;
  partOf(circuit, 'loader', 'maze').contents = maze;
  partOf(circuit, 'player', 'start_column').value = startColumn;
  partOf(circuit, 'player', 'start_row').value = startRow;
  if (quick) withoutVideo(circuit, clocks);
  const sim = await Simulation.start(parseCircuit(JSON.stringify(circuit)), { seed });
  // From here on, every frame ends well after the movers' turns.
  sim.tick(quick ? 100 : 800 * 12);
  const game = {
    sim,
    at: (name) => [sim.get(`${name}_x`), sim.get(`${name}_y`)],
    frames: (count = 1) => sim.tick(count * clocks),
    /** Runs until something holds, and gives the frames that it took. */
    until(holds, most) {
      for (let frames = 0; frames <= most; frames++, game.frames()) if (holds()) return frames;
      throw new Error(`${holds} did not come true in ${most} frames`);
    },
    /** Holds a button for a frame. */
    press(button) {
      sim.set(button, 1);
      game.frames();
      sim.set(button, 0);
    },
  };
  return game;
}

/** The colours in a rectangle of the screen, as `rrggbb`; x counts from the board's left edge. */
export function colorsIn({ rgba, width }, [left, top], across = CELL, down = CELL) {
  const colors = [];
  for (let y = top; y < top + down; y++) {
    for (let x = left; x < left + across; x++) {
      const at = (y * width + (width - BOARD_WIDTH) / 2 + x) * 4;
      colors.push(((1 << 24) | (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2]).toString(16).slice(1));
    }
  }
  return colors;
}
