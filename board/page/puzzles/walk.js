// Steps through a puzzle that is over.

/** @import { Stage } from '../board/stage.js' */
/** @import { Ply } from '../lib/types.js' */
import { html, patch } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { stepper } from '../lib/stepper.js';
import { moveNumber } from '../lib/text.js';

export class Walk {
  #fen = '';
  /** @type {Ply[]} none while a puzzle is being solved */
  #plies = [];
  #shown = 0;
  #moves = html('p', { class: 'steps', role: 'group', 'aria-label': 'Moves' });
  #keys = {
    Home: () => this.go(0),
    ArrowLeft: () => this.go(this.#shown - 1),
    ArrowRight: () => this.go(this.#shown + 1),
    End: () => this.go(this.#plies.length),
  };
  element = html('section', { class: 'section walk', hidden: true }, this.#moves);

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    Object.assign(stage.keys, this.#keys);
  }

  buttons() {
    return stepper(this.#keys);
  }

  close() {
    this.#plies = [];
    this.element.hidden = true;
  }

  /**
   * @param {string} fen
   * @param {Ply[]} plies
   * @param {number} shown how many of them the board has made
   */
  open(fen, plies, shown) {
    [this.#fen, this.#plies, this.#shown] = [fen, plies, shown];
    this.element.hidden = false;
    this.go(shown);
  }

  /** @param {number} count of the plies to show as made */
  go(count) {
    if (this.#plies.length === 0 || count < 0 || count > this.#plies.length) return;
    const [{ stage }, ply, before] = [this, this.#plies[count - 1], this.#plies[count - 2]?.fen ?? this.#fen];
    const isNext = count === this.#shown + 1;
    stage.board.show(isNext ? before : (ply?.fen ?? this.#fen), isNext ? null : ply);
    if (isNext) stage.board.play(before, ply);
    stage.narrate(ply?.move ?? 'The puzzle’s position.', before, ply);
    this.#shown = count;
    patch(this.#moves, ...this.#plies.map((listed, index) => this.#entry(listed, index + 1)));
  }

  /**
   * @param {Ply} ply
   * @param {number} count
   */
  #entry(ply, count) {
    const number = moveNumber(ply, count === 1);
    const onclick = () => {
      this.stage.reveal();
      this.go(count);
    };
    const attributes = { type: 'button', class: 'move', 'aria-current': count === this.#shown && 'step', onclick };
    return html('button', attributes, number && html('small', {}, number), moveText(ply));
  }
}
