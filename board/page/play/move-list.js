// A game's moves, in two columns.

/** @import { GameView } from '../lib/types.js' */
import { html, patch, reveal } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';

export class MoveList {
  element = html('div', { class: 'score-sheet', role: 'group', 'aria-label': 'Moves' });

  /** @param {(plies: number) => unknown} view */
  constructor(view) {
    this.view = view;
    // A card above the list may grow at any time.
    new ResizeObserver(() => reveal(this.element)).observe(this.element);
  }

  /**
   * @param {GameView} game
   * @param {number} shown how many of its plies the board shows
   */
  show({ plies, opening, setup }, shown) {
    const entries = plies.flatMap((ply, index) => {
      const attributes = { type: 'button', class: 'move', 'aria-current': index + 1 === shown && 'step' };
      const chance = ply.random && html('small', { title: 'Made at random' }, ' dice');
      const origin = index < opening.plies && html('small', {}, setup.opening === 'lot' ? ' lot' : ' offer');
      const opensRow = ply.side === 'white' || index === 0;
      return [
        opensRow && html('span', { class: 'number-cell' }, String(ply.number)),
        opensRow && ply.side === 'black' && html('span'),
        html('button', { ...attributes, onclick: () => this.view(index + 1) }, moveText(ply), chance, origin),
      ];
    });
    reveal(patch(this.element, ...entries));
  }
}
