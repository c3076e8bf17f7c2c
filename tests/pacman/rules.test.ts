import { expect, test } from 'vitest';
import { BOARD_WIDTH, CELL, GHOSTS, MAZE, mazeWith, startGame, WAYS } from './pacman.ts';

const MOVERS = ['pac', ...GHOSTS];
const STARTS = [12, 12, 13, 11, 14].map((column, mover) => [column * CELL, (mover ? 14 : 22) * CELL]);
const DOT_COUNT = MAZE.join('').match(/[.o]/g).length;
const SHUT_IN = { 13: '#####.## ######## ##.#####'.replaceAll('.', ' ') };

/** The cells that a sprite covers, as [column, row]. */
const cellsUnder = ([x, y]) =>
  [0, CELL - 1].map((edge) => [((x + edge) % BOARD_WIDTH) >> 4, (y + edge) >> 4]);
const apart = (a, b) => {
  const across = Math.abs(a[0] - b[0]);
  return [Math.min(across, BOARD_WIDTH - across), Math.abs(a[1] - b[1])];
};

/** The first step of the shortest walk to a wanted cell that passes no forbidden one. */
function firstStep(from, wanted, forbidden) {
  const queue = [[...from, undefined]];
  const seen = new Set();
  for (const [column, row, first] of queue) {
    if (first && wanted(column, row)) return first;
    for (const [way, [dx, dy]] of Object.entries(WAYS)) {
      const [x, y] = [(column + dx + 26) % 26, row + dy];
      if ('#='.includes(MAZE[y][x]) || seen.has(y * 26 + x) || forbidden(x, y)) continue;
      seen.add(y * 26 + x);
      queue.push([x, y, first ?? way]);
    }
  }
}

async function quickGame(options) {
  const game = await startGame({ quick: true, ...options });
  game.until(() => game.sim.get('game/ready'), 100);
  return game;
}

function scoreOf({ sim }) {
  return Number(sim.get('score').toString(16)) * 10;
}

test('whole games keep every rule, frame by frame', async () => {
  const seen = { bites: 0, boards: 0, deaths: 0, wraps: 0, endings: 0, ghostsOut: new Set() };
  for (const seed of [1, 2, 3]) {
    const game = await quickGame({ seed });
    const { sim } = game;
    let board = MAZE.map((row) => [...row]);
    let [dots, score, lives, before, touched] = [DOT_COUNT, 0, 3, STARTS, false];
    const broken = (rule) => expect.fail(`seed ${seed}, at ${JSON.stringify(MOVERS.map(game.at))}: ${rule}`);

    for (let frame = 0; frame < 12_000 && lives > 0; frame++) {
      if (before[0].every((pixel) => pixel % CELL === 0)) {
        const ghostNear = (reach) => (x, y) =>
          before.slice(1).some((ghost) => apart(ghost, [x * CELL, y * CELL]).reduce((a, b) => a + b) < reach);
        const [here, hunting] = [cellsUnder(before[0])[0], sim.get('frightened')];
        const way =
          (hunting && firstStep(here, ghostNear(CELL), () => false)) ||
          firstStep(here, (x, y) => '.o'.includes(board[y][x]), ghostNear(2.5 * CELL)) ||
          firstStep(here, () => true, ghostNear(1.5 * CELL));
        for (const button of Object.keys(WAYS)) sim.set(button, Number(button === way));
      }
      game.frames();
      const now = MOVERS.map(game.at);
      const [allHome, frightened] = [String(now) === String(STARTS), sim.get('frightened')];

      if (sim.get('lives') !== lives) {
        if (!touched || !allHome || sim.get('lives') !== --lives)
          broken('a life goes for a touch, and all go home');
        touched = false;
        seen.deaths++;
      } else if (dots === 0 && allHome) {
        game.until(() => sim.get('game/ready'), 100);
        [board, dots] = [MAZE.map((row) => [...row]), DOT_COUNT];
        seen.boards++;
      } else {
        now.forEach((place, mover) => {
          const [across, down] = apart(place, before[mover]);
          if (across + down <= 1)
            return void (seen.wraps += Number(Math.abs(place[0] - before[mover][0]) > 1));
          const bitten = mover > 0 && frightened && Math.max(...apart(before[mover], now[0])) <= 10;
          if (!bitten || String(place) !== String(STARTS[mover])) broken('one pixel at a time');
          score += 200;
          seen.bites++;
        });
      }

      now.forEach((place, mover) => {
        if (place[0] % CELL && place[1] % CELL) broken('turns are on the grid');
        if (cellsUnder(place).some(([x, y]) => (mover ? '#' : '#=').includes(MAZE[y][x]))) broken('walls');
        if (mover && place[1] < 13 * CELL) seen.ghostsOut.add(mover);
      });
      for (const [x, y] of cellsUnder(now[0])) {
        if (!'.o'.includes(board[y][x]) || Math.max(...apart(now[0], [x * CELL, y * CELL])) > 5) continue;
        if (board[y][x] === 'o' && !frightened) broken('a large dot frightens');
        score += board[y][x] === 'o' ? 50 : 10;
        board[y][x] = ' ';
        dots--;
      }
      if (sim.get('dots_left') !== dots || scoreOf(game) !== score)
        broken(`${dots} dots and ${score} points`);

      const touching = now.slice(1).some((ghost) => Math.max(...apart(ghost, now[0])) < 10);
      if (touched && String(now) !== String(before)) broken('a touch stops play');
      touched ||= touching && !frightened;
      before = now;
    }
    seen.endings += Number(lives === 0);
    expect(sim.problems).toEqual([]);
  }
  for (const event of ['bites', 'boards', 'deaths', 'wraps', 'endings'])
    expect(seen[event], event).toBeGreaterThan(0);
  expect(seen.ghostsOut.size).toBe(4);
});

test('Pac-Man stands until he is given a way that is open, and stops at a wall', async () => {
  const game = await quickGame({ maze: mazeWith({ ...SHUT_IN, 1: MAZE[1] }) });
  game.frames(60);
  game.press('up');
  game.frames(60);
  expect(game.at('pac')).toEqual(STARTS[0]);
  game.press('right');
  game.frames(200);
  expect(game.at('pac')).toEqual([18 * CELL, 22 * CELL]);
});

test('a direction is remembered until the next opening, but he turns back at once', async () => {
  const game = await quickGame({ maze: mazeWith({ ...SHUT_IN, 1: MAZE[1] }) });
  game.frames(40);
  game.press('right');
  game.frames(4);
  game.press('left');
  expect(game.at('pac')).toEqual([12 * CELL + 4, 22 * CELL]);
  game.frames(10);
  game.press('up');
  game.frames(200);
  expect(game.at('pac')).toEqual([10 * CELL, 18 * CELL]);
});

test('the tunnel joins the edges, both ways', async () => {
  const open = ' '.repeat(26);
  const game = await quickGame({ maze: mazeWith({ ...SHUT_IN, 1: MAZE[1], 22: open }) });
  game.press('left');
  game.until(() => game.at('pac')[0] === 0, 300);
  game.frames();
  expect(game.at('pac')[0]).toBe(BOARD_WIDTH - 1);
  game.press('right');
  expect(game.at('pac')[0]).toBe(0);
});

test('ghosts move at 30 to 60 pixels a second, and are blue for over six', async () => {
  const game = await quickGame({
    maze: mazeWith({ ...SHUT_IN, 1: MAZE[1], 22: '###   #    o       #   ###' }),
  });
  const pixelsInASecond = () => {
    let moves = 0;
    for (let frame = 0; frame < 60; frame++) {
      const before = String(game.at('ghost3'));
      game.frames();
      moves += Number(String(game.at('ghost3')) !== before);
    }
    return moves;
  };
  game.frames(40);
  const bold = pixelsInASecond();
  game.press('left');
  game.until(() => game.sim.get('frightened'), 20);
  const blue = pixelsInASecond();
  expect([blue >= 30, blue < bold, bold <= 60]).toEqual([true, true, true]);
  expect(60 + game.until(() => !game.sim.get('frightened'), 600)).toBe(400);
});

test('chance sends the ghosts different ways, and the chase soon finds Pac-Man', async () => {
  const routes = new Set();
  for (const seed of [1, 2, 3, 4]) {
    const game = await quickGame({ seed });
    game.frames(300);
    routes.add(String(GHOSTS.map(game.at)));
    game.until(() => game.sim.get('lives') === 2, 30 * 60);
  }
  expect(routes.size).toBeGreaterThan(2);
});

test('at no lives the game stops until Reset', async () => {
  const game = await quickGame();
  const { sim } = game;
  game.press('left');
  for (const segments of ['abcdg', 'abdeg', 'bc']) {
    expect(sim.segments('lives_display')).toBe(segments);
    game.until(() => sim.segments('lives_display') !== segments, 60 * 60);
  }
  game.press('right');
  game.frames(200);
  expect([sim.segments('lives_display'), sim.get('dots_left'), MOVERS.map(game.at)]).toEqual([
    'abcdef',
    DOT_COUNT - 5,
    STARTS,
  ]);
  game.press('Reset');
  game.frames(130);
  expect([sim.get('lives'), sim.get('dots_left'), scoreOf(game), game.at('pac')]).toEqual([
    3,
    DOT_COUNT,
    0,
    STARTS[0],
  ]);
  expect(game.at('ghost0')).not.toEqual(STARTS[1]);
});

test('the arrow keys give directions, and no other key or release does', async () => {
  const { sim } = await quickGame();
  const send = (code, down) => {
    sim.key('keyboard', code, down);
    sim.run('4ms');
    return sim.get('wished') ? Object.keys(WAYS)[sim.get('wish')] : 'none';
  };
  expect([send('Numpad4', true), send('Numpad4', false), send('Home', true)]).toEqual([
    'none',
    'none',
    'none',
  ]);
  expect([send('ArrowUp', true), send('ArrowDown', true), send('ArrowUp', false)]).toEqual([
    'up',
    'down',
    'down',
  ]);
});
