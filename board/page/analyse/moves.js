// The pane with the move tree, and what can be done to its current move.

/** @import { Study } from './study.js' */
import { button, html, muted, patch, reveal } from '../lib/dom.js';
import { notationLegend } from '../lib/move-text.js';
import { toast } from '../lib/toast.js';
import { drawTree } from './tree-view.js';
import { gameTitle } from './tree.js';

export class MovesPane {
  #list = html('div', { class: 'tree scroll', role: 'group', 'aria-label': 'Moves' });
  #comment = html('input', { placeholder: 'Comment', 'aria-label': 'Comment', oninput: () => this.#annotate() });
  #buttons = html('div', { class: 'row' });
  #edits = html('div', { class: 'row edits' }, this.#comment, this.#buttons);
  element = html('div', { class: 'pane' }, this.#list, notationLegend(), this.#edits);

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
  }

  show() {
    const { tree, node } = this.study;
    const title = gameTitle(tree.tags);
    const moves = drawTree(tree, node, (chosen) => this.study.go(chosen));
    const advice = !moves.length && muted('Make a move for either side, or bring in a game with “In and out”.');
    reveal(patch(this.#list, title && html('p', { class: 'game-title' }, title), ...moves, advice));
    if (this.#comment.value !== node.comment) this.#comment.value = node.comment;
    const isMain = node.path().every((step) => step.parent?.children[0] === step);
    patch(
      this.#buttons,
      !isMain && button('Make main line', () => this.study.edit(() => node.promote()), { look: 'quiet' }),
      button('Delete from here', () => this.#delete(), { icon: 'bin', look: 'bare', disabled: !node.parent }),
    );
  }

  #annotate() {
    const { node } = this.study;
    this.study.edit(() => void (node.comment = this.#comment.value), node);
  }

  #delete() {
    const { node } = this.study;
    this.study.edit(() => node.remove());
    toast(`Deleted ${node.ply.move}${node.children.length ? ' and all that followed' : ''}. Undo brings it back.`);
  }
}
