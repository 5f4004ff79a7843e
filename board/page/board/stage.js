// What every mode is made of: a board that takes moves, its prompt, the controls, and a panel beside it.

/** @import { Child } from '../lib/dom.js' */
/** @import { Ply } from '../lib/types.js' */
/** @import { Hands } from './input.js' */
import { button, fill, find, html } from '../lib/dom.js';
import { isShortcut } from '../lib/gestures.js';
import { Board } from './board.js';
import { Builder } from './builder.js';
import { listen } from './input.js';
import { Prompt } from './prompt.js';

export class Stage {
  board = new Board();
  /** @type {Builder} */
  builder = new Builder(this.board, {
    changed: () => this.prompt.update(),
    refused: (reason) => this.prompt.refuse(reason),
  });
  prompt = new Prompt(this.builder);
  frame = html('div', { class: 'frame' }, this.board.element);
  above = html('div', { class: 'above' });
  below = html('div', { class: 'below' });
  /** What must stay on the screen with the board, even on a phone. */
  controls = html('div', { class: 'controls' });
  panel = html('div', { class: 'panel' });
  /** The variant on the board, which the rules then show. */
  set variant(/** @type {string} */ name) {
    document.body.dataset.variant = name;
  }
  /** @type {Record<string, () => unknown>} what each key does; a mode adds its own */
  keys = {
    Escape: () => this.builder.turn && this.builder.cancel(),
    Backspace: () => this.builder.back(),
    f: () => this.flip(),
    m: () => this.prompt.typed.focus(),
    t: () => this.#split('Sow'),
    s: () => this.#split('Burst'),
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
    const parts = [
      this.above,
      this.frame,
      this.below,
      this.prompt.element,
      this.prompt.form,
      this.controls,
      this.panel,
    ];
    fill(find('main'), html('div', { class: `stage ${mode}` }, ...parts));
    this.reveal();
  }

  /** @param {boolean} [flipped] */
  flip(flipped) {
    if (this.builder.draft) this.builder.cancel();
    this.board.orient(flipped);
    if (this.builder.turn) this.builder.cancel();
    this.flipped();
  }

  /** On a phone the panel lies under the board, so a choice made there has to bring the board back into sight. */
  reveal() {
    const { top, bottom } = this.frame.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollTo(0, 0);
  }

  /**
   * Says how the game stands and, in words, the move that led here, which can be replayed.
   * @param {string} status
   * @param {string} before the position before that move
   * @param {Ply | undefined} ply
   * @param {() => Child} more a further button
   */
  narrate(status, before, ply, more = () => null) {
    const replay = () =>
      ply?.words &&
      button('Replay the move', () => this.board.demonstrate([ply], before), { icon: 'again', look: 'bare' });
    this.prompt.say(status, ply?.words, () => [replay(), more()]);
  }

  /**
   * Says in words a move that could be made now, which can be acted out.
   * @param {string} status
   * @param {Ply} ply
   */
  advise(status, ply) {
    const show = () => this.board.demonstrate([ply]);
    this.prompt.say(status, ply.words, () => [button('Show the move', show, { icon: 'play', look: 'bare' })]);
  }

  /** @returns {Hands} */
  #hands() {
    const { builder } = this;
    return {
      choose: (cell) => (this.editor ? this.editor(cell) : builder.choose(cell)),
      hover: (cell) => builder.hover(cell),
      // A finger that starts on a tower is scrolling the page, unless that tower has been picked up.
      canDrag: (cell, byTouch) => builder.canLift(cell) && (!byTouch || builder.draft?.origin === cell),
      lift: (cell) => builder.draft?.origin === cell || builder.lift(cell),
      drop: (cell) => builder.choose(cell, true),
    };
  }

  /** @param {string} name of the kind of split, which a second press leaves again */
  #split(name) {
    const { draft } = this.builder;
    if (!draft?.forms.some((form) => form.name === name)) return;
    this.builder.lift(draft.origin, draft.form.name === name ? undefined : name);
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
