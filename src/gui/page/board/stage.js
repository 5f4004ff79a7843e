// What every mode is made of: a board that takes moves, its prompt, and a panel beside it.

/** @import { Hands } from './input.js' */
import { fill, find, html, isShortcut } from '../lib/dom.js';
import { Board } from './board.js';
import { Builder } from './builder.js';
import { listen } from './input.js';
import { Prompt } from './prompt.js';

export class Stage {
  board = new Board();
  /** @type {Builder} */
  builder = new Builder(this.board, () => this.prompt.update());
  prompt = new Prompt(this.builder);
  frame = html('div', { class: 'frame' }, this.board.element);
  above = html('div', { class: 'above' });
  below = html('div', { class: 'below' });
  panel = html('aside', { class: 'panel' });
  /** The variant on the board, whose numbers the rules then show. */
  set variant(/** @type {string} */ name) {
    document.body.dataset.variant = name;
  }
  /** @type {Record<string, () => unknown>} what each key does; a mode adds its own */
  keys = {
    Escape: () => this.builder.cancel(),
    Backspace: () => this.builder.back(),
    f: () => this.flip(),
    m: () => this.prompt.typed.focus(),
    t: () => this.#split('T'),
    s: () => this.#split('S'),
  };
  /** @type {((cell: string) => void) | null} takes the clicks in place of the builder */
  editor = null;
  flipped = () => {};

  /**
   * @param {string} mode
   * @param {AbortSignal} signal
   */
  constructor(mode, signal) {
    listen(this.board, this.#hands());
    addEventListener('keydown', (event) => this.#press(event), { signal });
    signal.addEventListener('abort', () => this.builder.end());
    const table = html('div', { class: 'table' }, this.frame, this.prompt.element);
    fill(find('main'), html('div', { class: `stage ${mode}` }, this.above, table, this.below, this.panel));
  }

  /** @param {boolean} [flipped] */
  flip(flipped) {
    if (this.builder.draft) this.builder.cancel();
    this.board.orient(flipped);
    if (this.builder.turn) this.builder.cancel();
    this.flipped();
  }

  /** @returns {Hands} */
  #hands() {
    const { builder } = this;
    return {
      choose: (cell) => (this.editor ? this.editor(cell) : builder.choose(cell)),
      hover: (cell) => builder.hover(cell),
      canDrag: (cell) => builder.canLift(cell),
      lift: (cell) => builder.draft?.origin === cell || builder.lift(cell),
      drop: (cell) => builder.choose(cell, true),
    };
  }

  /** @param {string} letter */
  #split(letter) {
    const { draft } = this.builder;
    if (draft?.letters.includes(letter)) this.builder.lift(draft.origin, draft.form === letter ? undefined : letter);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!isShortcut(event)) return;
    const confirms = event.key === 'Enter' && event.target === document.body;
    const action = confirms ? () => this.builder.confirm() : this.keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
