/** The best sum of some cards, numbered 0 to 51. */
export function handSum(cards: readonly number[]) {
  const ranks = cards.map((card) => card % 13);
  let aces = ranks.filter((rank) => rank === 0).length;
  let sum = ranks.reduce((total, rank) => total + (rank === 0 ? 11 : Math.min(rank + 1, 10)), 0);
  for (; sum > 21 && aces > 0; aces--) sum -= 10;
  return sum;
}

/** The LED that a finished game lights. */
export function tableResult(player: readonly number[], dealer: readonly number[]) {
  const [mine, theirs] = [handSum(player), handSum(dealer)];
  if (mine > 21) return 'LOSE';
  if (theirs > 21 || mine > theirs) return 'WIN';
  return mine === theirs ? 'TIE' : 'LOSE';
}

const [INITIAL, GETCARD, REMCARD, ADD, CHECK, WIN, BACKUP, LOST] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The textbook machine, one falling edge at a time. */
export class EightStateRules {
  readonly seen = { state: INITIAL, total: 0, request_card: false, win: false, lost: false };
  private card = 0;
  private aceAs11 = false;

  fall(offered: boolean, card: number) {
    this.seen.state = this.act(offered, card);
  }

  private act(offered: boolean, card: number) {
    const { seen } = this;
    switch (seen.state) {
      case INITIAL:
        seen.total = 0;
        this.aceAs11 = seen.win = seen.lost = false;
        return GETCARD;
      case GETCARD:
        seen.request_card = true;
        if (offered) this.card = card;
        return offered ? REMCARD : GETCARD;
      case REMCARD:
        if (offered) seen.request_card = false;
        return offered ? REMCARD : ADD;
      case ADD:
        seen.total += this.card === 1 && !this.aceAs11 ? 11 : Math.min(this.card, 10);
        this.aceAs11 ||= this.card === 1;
        return CHECK;
      case CHECK:
        return seen.total < 17 ? GETCARD : seen.total <= 21 ? WIN : BACKUP;
      case BACKUP:
        if (!this.aceAs11) return LOST;
        seen.total -= 10;
        this.aceAs11 = false;
        return CHECK;
      default:
        seen[seen.state === WIN ? 'win' : 'lost'] = seen.request_card = true;
        return offered ? INITIAL : seen.state;
    }
  }
}
