import { times } from '../../src/base/lists.ts';
import type { Simulation } from '../../src/simulation/simulation.ts';

// Pac-Man under one joystick script, in Pharos and as its exported Verilog. Each gives a checksum of every picture.

export const CLOCKS_A_FRAME = 420_000;
const FRAMES_A_TURN = 30;
const DIRECTIONS = ['left', 'up', 'right', 'down'];
/** A monitor takes this long to lock on. */
const UNLOCKED = 2;

/** For Verilator, with the top class called Vcircuit. Its argument is the number of frames. */
export const PLAYER = `#include <cstdio>
#include <cstdlib>
#include <ctime>
#include "Vcircuit.h"
static unsigned picture[480][640];
int main(int, char** arguments) {
  Vcircuit game;
  game.Clk = game.Reset = 0;
  game.keyboard_clk = game.keyboard_data = 1;
  int x = 0, y = 0, hsync = 1, vsync = 1;
  unsigned sum = 0;
  for (int frame = 0, frames = atoi(arguments[1]); frame < frames; frame++) {
    ${DIRECTIONS.map((id, index) => `game.${id} = frame / ${FRAMES_A_TURN} % 4 == ${index};`).join(' ')}
    game.eval();
    for (int tick = 0; tick < ${CLOCKS_A_FRAME}; tick++, x++) {
      // The picture begins 48 clocks after hsync ends, in the 34th line after vsync does.
      if (game.screen_hsync > hsync) x = -48, y++;
      if (game.screen_vsync > vsync) y = -34;
      if (game.screen_vsync < vsync) {
        sum = 0;
        for (auto& row : picture) for (unsigned pixel : row) sum = sum * 31 + pixel;
      }
      hsync = game.screen_hsync, vsync = game.screen_vsync;
      if (x >= 0 && x < 640 && y >= 0 && y < 480) picture[y][x] = game.screen_red << 8 | game.screen_green << 4 | game.screen_blue;
      game.Clk = 1;
      game.eval();
      game.Clk = 0;
      game.eval();
    }
    if (frame >= ${UNLOCKED}) printf("%u\\n", sum);
  }
  printf("seconds %f\\n", double(clock()) / CLOCKS_PER_SEC);
}
`;

export function playOf(output: string) {
  const [checksums, seconds] = output.split('seconds');
  return { checksums: checksums.trim().split('\n').map(Number), seconds: Number(seconds) };
}

export function playInPharos(game: Simulation, frames: number) {
  const sums = times(frames, (frame) => {
    DIRECTIONS.forEach((id, index) => game.set(id, Number(Math.floor(frame / FRAMES_A_TURN) % 4 === index)));
    game.tick(CLOCKS_A_FRAME);
    const { rgba } = game.frame('screen');
    let sum = 0;
    for (let at = 0; at < rgba.length; at += 4)
      sum = (Math.imul(sum, 31) + ((rgba[at] >> 4) << 8) + (rgba[at + 1] & 0xf0) + (rgba[at + 2] >> 4)) | 0;
    return sum >>> 0;
  });
  return sums.slice(UNLOCKED);
}
