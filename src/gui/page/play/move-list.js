// A game's moves, in two columns.

/** @import { Table } from '../lib/types.js' */
import { fill, html, reveal } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { moveNumber } from '../lib/notation.js';

export class MoveList {
  element = html('div', { class: 'score-sheet', role: 'group', 'aria-label': 'Moves' });

  /** @param {(plies: number) => unknown} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {Table['plies']} plies
   * @param {number} shown how many of them the board shows
   */
  show(plies, shown) {
    const entries = plies.flatMap((ply, index) => {
      const number = moveNumber(ply, index === 0);
      const attributes = { type: 'button', class: 'move', 'aria-current': index + 1 === shown && 'step' };
      const chance = ply.random && html('small', { title: 'Made at random' }, ' dice');
      return [
        number && html('span', { class: 'number-cell' }, String(parseInt(number))),
        number.endsWith('…') && html('span'),
        html('button', { ...attributes, onclick: () => this.view(index + 1) }, moveText(ply.move), chance),
      ];
    });
    fill(this.element, ...entries);
    reveal(this.element);
  }
}
