import { beforeAll, describe, expect, test } from 'vitest';
import { BOARD_WIDTH, CELL, colorsIn, GHOSTS, MAZE, mazeWith, startGame } from './pacman.ts';

const [BLACK, WALL, DOT, YELLOW, WHITE, BLUE, RED] = '000000 2244ff ffccaa ffee00 ffffff 3355ff ff2222'.split(
  ' ',
);
const countOf = (color, colors) => colors.filter((other) => other === color).length;
const commonest = (colors) =>
  [...new Set(colors)]
    .filter((color) => color !== BLACK)
    .sort((a, b) => countOf(b, colors) - countOf(a, colors))[0];

/** The picture is a frame behind the nets, so this gives it with the places that it shows. */
function nextPicture(game) {
  const places = new Map(['pac', ...GHOSTS].map((name) => [name, game.at(name)]));
  game.frames();
  const picture = game.sim.frame('screen');
  return { picture, places, sprite: (name) => colorsIn(picture, places.get(name)) };
}

const messageRow = (picture) => colorsIn(picture, [8 * CELL, 16 * CELL], 10 * CELL);
const scoreDigit = (picture, place) => colorsIn(picture, [-(2 + place) * CELL, 3 * CELL]).join();
const hearts = (picture) =>
  [1, 3, 5].filter((column) => colorsIn(picture, [BOARD_WIDTH + column * CELL, 28 * CELL]).includes(RED))
    .length;

test('the syncs have the timing of 640 × 480 at 60 Hz', async () => {
  const { sim } = await startGame();
  const stepsWhile = (net, level, clocks) => {
    let steps = 0;
    for (; sim.get(net) === level && steps < 1000; steps++) sim.tick(clocks);
    return steps;
  };
  const [hsync, vsync] = [
    ['hsync', 1],
    ['vsync', 800],
  ].map(([net, clocks]) => [0, 1, 0, 1].map((level) => stepsWhile(net, level, clocks)).slice(2));
  expect([hsync, vsync]).toEqual([
    [96, 704],
    [2, 523],
  ]);
});

describe('the shipped game', () => {
  let game;
  let first;
  beforeAll(async () => {
    game = await startGame();
    first = nextPicture(game);
  });

  test('draws the maze, centred, in blue outlines', () => {
    const { picture, places } = first;
    expect(picture).toMatchObject({ width: 640, height: 480, count: 1 });
    expect([MAZE.length, MAZE[0].length]).toEqual([30, 26]);
    const taken = [...places.values()].map(String);
    MAZE.forEach((row, y) =>
      [...row].forEach((item, x) => {
        if (taken.includes(String([x * CELL, y * CELL])) || (y === 16 && item === ' ')) return;
        const colors = colorsIn(picture, [x * CELL, y * CELL]);
        const dot = countOf(DOT, colors);
        const inBlock = [-1, 0, 1].every((dy) => MAZE[y + dy]?.slice(Math.max(0, x - 1), x + 2) === '###');
        const seen =
          dot > 60 ? 'o' : dot ? '.' : colors.includes(WALL) || inBlock ? '#' : commonest(colors) ? '=' : ' ';
        expect(seen, `cell ${x}, ${y}`).toBe(item);
      }),
    );
  });

  test('shows a large yellow Pac-Man, four colours of ghost, and three hearts', () => {
    expect(countOf(YELLOW, first.sprite('pac'))).toBeGreaterThan(140);
    expect(new Set(GHOSTS.map((ghost) => commonest(first.sprite(ghost)))).size).toBe(4);
    expect(hearts(first.picture)).toBe(3);
  });

  test('starts within a second, and follows the arrow keys at 60 pixels a second, facing forwards', () => {
    const { sim } = game;
    const [start] = game.at('pac');
    const dots = sim.get('dots_left');
    for (const [code, step, mouthAt] of [
      ['ArrowLeft', -1, 0],
      ['ArrowRight', 1, 12],
    ]) {
      sim.key('keyboard', code, true);
      sim.key('keyboard', code, false);
      game.until(() => game.at('pac')[0] !== start, 50);
      expect(sim.time).toBeLessThan(1);
      game.frames();
      const mouths = new Set();
      for (let frame = 0; frame < 14; frame++) {
        const { picture, places } = nextPicture(game);
        const [x, y] = places.get('pac');
        expect(game.at('pac')).toEqual([x + step, y]);
        expect(countOf(YELLOW, colorsIn(picture, [x + 12 - mouthAt, y + 6], 4, 4))).toBe(16);
        mouths.add(countOf(YELLOW, colorsIn(picture, [x + mouthAt, y + 2], 4, 12)));
      }
      expect(mouths.size).toBe(3);
    }
    expect(sim.get('dots_left')).toBe(dots - 1);
  });

  test('takes the eaten dot off the board and adds it to the score', () => {
    game.frames(8);
    const { picture } = nextPicture(game);
    expect(commonest(colorsIn(picture, [11 * CELL, 22 * CELL]))).toBeUndefined();
    expect(colorsIn(picture, [-3 * CELL, 3 * CELL])).toContain(WHITE);
    expect([0, 1, 2].map((place) => scoreDigit(picture, place) === scoreDigit(first.picture, 0))).toEqual([
      true,
      false,
      true,
    ]);
    expect(game.sim.problems).toEqual([]);
  });
});

test('a large dot turns the ghosts blue, and the last dot brings the board back', async () => {
  const game = await startGame({ maze: mazeWith({ 22: '###   #   .o       #   ###' }) });
  const { sim } = game;
  game.press('left');
  game.until(() => sim.get('frightened'), 60);
  const { sprite } = nextPicture(game);
  expect(GHOSTS.map((ghost) => commonest(sprite(ghost)))).toEqual([BLUE, BLUE, BLUE, BLUE]);
  game.until(() => sim.get('dots_left') === 0, 20);
  game.until(() => sim.get('dots_left') === 2, 60);
  const { picture } = nextPicture(game);
  expect([10, 11].map((column) => commonest(colorsIn(picture, [column * CELL, 22 * CELL])))).toEqual([
    DOT,
    DOT,
  ]);
  expect([sim.get('lives'), sim.get('frightened')]).toEqual([3, 0]);
});

test('a sprite in the tunnel shows at both edges, and never in the margins', async () => {
  const game = await startGame({ maze: mazeWith({ 1: MAZE[1], 22: ' '.repeat(26) }), startColumn: 0 });
  game.press('left');
  game.until(() => game.at('pac')[0] === BOARD_WIDTH - 8, 60);
  const { picture } = nextPicture(game);
  const hasYellow = (x) => colorsIn(picture, [x, 22 * CELL], 8).includes(YELLOW);
  expect([-8, 0, BOARD_WIDTH - 8, BOARD_WIDTH].map(hasYellow)).toEqual([false, true, true, false]);
});

test('each touch takes a heart, and the screen says when the game is over', async () => {
  // Pac-Man starts in the ghosts' house, on top of one.
  const game = await startGame({ startColumn: 14, startRow: 14 });
  const ready = messageRow(nextPicture(game).picture);
  for (const lives of [2, 1, 0]) {
    game.until(() => game.sim.get('lives') === lives, 90);
    expect(hearts(nextPicture(game).picture)).toBe(lives);
  }
  const over = messageRow(nextPicture(game).picture);
  expect([countOf(RED, ready), commonest(over), countOf(RED, over) > 400]).toEqual([0, RED, true]);
});
