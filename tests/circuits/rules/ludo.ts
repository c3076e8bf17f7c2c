export const PLAYERS = ['red', 'blue'] as const;
export type Player = (typeof PLAYERS)[number];

const RING = 40;
const START = { red: 0, blue: 20 };

export function rivalOf(player: Player): Player {
  return player === 'red' ? 'blue' : 'red';
}

/** The rules of Ludo, with no notion of clocks or parts. */
export class LudoRules {
  turn?: Player = 'red';
  winner?: Player;
  captures = 0;
  readonly dice: Partial<Record<Player, number>> = {};
  /** Cells from the start cell; a piece off the board has none. */
  private readonly progress: Partial<Record<Player, number>> = {};

  /** The LED that shows a player's piece. */
  led(player: Player) {
    const progress = this.progress[player];
    if (progress === undefined) return undefined;
    return `${player}_${progress === RING ? 'home' : (START[player] + progress) % RING}`;
  }

  /** Plays one throw, and returns the LEDs that the piece visits. */
  play(player: Player, value: number) {
    const rival = rivalOf(player);
    const from = this.progress[player];
    const visited = [];
    this.dice[player] = value;
    const [first, last] = from === undefined ? [0, value === 6 ? 0 : -1] : [from + 1, from + value];
    for (let progress = first; progress <= Math.min(last, RING); progress++) {
      this.progress[player] = progress;
      visited.push(this.led(player));
    }
    if (visited.length > 0 && this.led(rival) === this.led(player)?.replace(player, rival)) {
      this.progress[rival] = undefined;
      this.captures++;
    }
    if (this.progress[player] === RING) this.winner = player;
    this.turn = this.winner ? undefined : rival;
    return visited;
  }
}
