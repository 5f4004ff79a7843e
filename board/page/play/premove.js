// A move chosen while the opponent thinks, and made as soon as the turn comes.

/** @import { GameView, Ply } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { paintMoves } from '../board/arrows.js';
import { Latest, ask, reasonOf } from '../lib/connection.js';
import { button } from '../lib/dom.js';
import { writeFen } from '../lib/fen.js';
import { toast } from '../lib/toast.js';
import { latest } from './status.js';

/** @param {GameView} game */
export const takesPremoves = ({ clocks, yours, result, paused, opening, your_move: isYourMove }) =>
  Boolean(clocks) && yours.length === 1 && !isYourMove && !result && !paused && !opening.step;

export class Premove {
  /** @type {string | null} */
  move = null;

  /** @param {GamePage} page */
  constructor(page) {
    this.page = page;
    this.drawings = new Latest(page.signal);
  }

  /**
   * Offers the moves that the user would have if it were their turn now.
   * @param {GameView} game
   * @param {unknown} [shown] settles when the board has come to rest
   */
  offer(game, shown) {
    const { builder, board } = this.page.stage;
    const place = { variant: game.setup.variant, position: writeFen({ ...latest(game), turn: game.yours[0] }) };
    const choose = async (/** @type {string} */ move) => {
      this.move = move;
      this.offer(game);
      /** @type {Ply} */
      const ply = await ask('describe', { ...place, move }, this.drawings.renew());
      board.paint('advice', paintMoves([ply], 'planned'));
      this.page.narrate();
    };
    return builder.begin(place, choose, shown);
  }

  cancel() {
    if (!this.move) return;
    this.move = null;
    this.drawings.renew();
    this.page.stage.board.paint('advice');
    this.page.narrate();
  }

  button() {
    return this.move !== null && button('Cancel the premove', () => this.cancel(), { icon: 'close', look: 'bare' });
  }

  /** @param {GameView} game which has just changed */
  async follow(game) {
    const { move, page } = this;
    if (!move || takesPremoves(game)) return;
    this.cancel();
    if (!game.your_move) return;
    try {
      await ask('act', { game: page.id, revision: game.revision, action: 'move', move }, page.signal);
    } catch (error) {
      if (reasonOf(error)) toast(`Your premove ${move} can no longer be made.`);
    }
  }
}
