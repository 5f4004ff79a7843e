// The pane that explores the opening book.

/** @import { BookLine } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { ask } from '../lib/connection.js';
import { fill, html, muted } from '../lib/dom.js';
import { moveButton } from './findings.js';
import { lineButtons, scoreChip } from './lines.js';

const KEY =
  'The mover’s best comes first. Scores are White’s, and = marks a level one. The depth is in half-moves. ' +
  'A click plays the line up to that move.';
const NO_BOOK =
  'This variant has no opening book. The command “dualchess book build” makes one, for the option BookFile.';

export class BookPane {
  element = html('div', { class: 'scroll section book', tabindex: 0, role: 'group', 'aria-label': 'Book moves' });
  /** @type {AbortSignal | null} the visit to a position that has not been looked up yet */
  #due = null;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
  }

  clear() {
    this.#due = null;
    fill(this.element);
    // A row that is removed under the pointer is not told that the pointer has left.
    this.study.stage.board.paint('route');
  }

  /** @param {AbortSignal} signal live while the study stays on its position */
  follow(signal) {
    this.#due = signal;
    this.refresh();
  }

  async refresh() {
    const signal = this.#due;
    if (!signal || !this.element.isConnected) return;
    this.#due = null;
    /** @type {BookLine[] | null} */
    const lines = await ask('book', this.study.place, signal);
    if (!lines?.length) return void fill(this.element, muted(lines ? 'This position is not in the book.' : NO_BOOK));
    const head = html('div', { class: 'line key' }, ...['Move', 'Score', 'Depth', 'Line'].map((it) => html('span', {}, it)));
    fill(this.element, head, ...lines.map((line) => this.#row(line)), html('p', { class: 'key' }, KEY));
  }

  /** @param {BookLine} line */
  #row(line) {
    return html(
      'div',
      { class: line.level ? 'line level' : 'line' },
      moveButton(this.study, line.plies[0]),
      html('span', { class: 'row' }, scoreChip(line), line.level && html('b', { title: 'Level' }, '=')),
      html('small', {}, String(line.depth)),
      html('div', {}, ...lineButtons(this.study, line.plies).slice(1)),
    );
  }
}
