// The pane with the move tree, and what can be done to its current move.

/** @import { Study } from './analyse.js' */
import { button, fill, html, reveal } from '../lib/dom.js';
import { drawTree } from './tree-view.js';

/** @param {[string, string][]} tags */
export function gameTitle(tags) {
  const known = new Map(tags.filter(([, value]) => !/^[?.*-]*$/.test(value)));
  const players = known.has('White') || known.has('Black');
  const pairing = players && `${known.get('White') ?? '?'} – ${known.get('Black') ?? '?'}`;
  return [pairing, known.get('Result'), known.get('Event'), known.get('Date')].filter(Boolean).join(' · ');
}

export class MovesPane {
  #list = html('div', { class: 'tree scroll', role: 'group', 'aria-label': 'Moves' });
  #comment = html('input', { placeholder: 'Comment', 'aria-label': 'Comment', oninput: () => this.#annotate() });
  #promote = button('Make main line', () => this.#reshape(false), { look: 'quiet' });
  #delete = button('Delete from here', () => this.#reshape(true), { icon: 'close', look: 'bare' });
  element = html(
    'div',
    { class: 'pane' },
    this.#list,
    html('div', { class: 'row edits' }, this.#comment, this.#promote, this.#delete),
  );

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
  }

  show() {
    const { tree, node } = this.study;
    const title = gameTitle(tree.tags);
    const moves = drawTree(tree, node, (chosen) => this.study.go(chosen));
    const advice =
      !moves.length &&
      html('p', { class: 'muted' }, 'Make a move for either side, or bring in a game with “In and out”.');
    reveal(fill(this.#list, title && html('p', { class: 'game-title' }, title), ...moves, advice));
    if (this.#comment.value !== node.comment) this.#comment.value = node.comment;
    this.#promote.hidden = node.path().every((step) => step.parent?.children[0] === step);
    this.#delete.disabled = !node.parent;
  }

  #annotate() {
    this.study.node.comment = this.#comment.value;
    this.study.edited();
  }

  /** @param {boolean} deleting */
  #reshape(deleting) {
    const { study } = this;
    if (deleting) {
      study.node.remove();
      study.go(study.node.parent);
    } else study.node.promote();
    study.edited();
  }
}
