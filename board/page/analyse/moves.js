// The pane with the move tree, and what can be done to its current move.

/** @import { Study } from './study.js' */
/** @import { Group } from './glyphs.js' */
import { button, html, muted, patch, reveal, row } from '../lib/dom.js';
import { notationLegend } from '../lib/move-text.js';
import { toast } from '../lib/toast.js';
import { OF_THE_MOVE, OF_THE_POSITION, withGlyph } from './glyphs.js';
import { openTags } from './tags.js';
import { drawTree } from './tree-view.js';
import { gameTitle } from './tree.js';

export class MovesPane {
  #list = html('div', { class: 'tree scroll', role: 'group', 'aria-label': 'Moves' });
  #comment = html('textarea', { rows: 2, placeholder: 'Comment', 'aria-label': 'Comment', oninput: () => this.#annotate() });
  #glyphs = new Map([this.#glyphMenu('Move', OF_THE_MOVE), this.#glyphMenu('Position', OF_THE_POSITION)]);
  #buttons = html('div', { class: 'row' });
  #edits = html('div', { class: 'edits' }, this.#comment, row(...this.#glyphs.values(), this.#buttons));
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
    for (const [group, menu] of this.#glyphs) {
      menu.value = String(node.glyphs.find((glyph) => glyph in group) ?? 0);
      menu.disabled = !node.parent;
    }
    const isMain = node.path().every((step) => step.parent?.children[0] === step);
    patch(
      this.#buttons,
      button('Draw', () => this.study.sketch.takePen(), { look: 'quiet' }),
      button('Tags', () => openTags(this.study), { look: 'quiet' }),
      !isMain && button('Make main line', () => this.study.edit(() => node.promote()), { look: 'quiet' }),
      button('Delete from here', () => this.#delete(), { icon: 'bin', look: 'bare', disabled: !node.parent }),
    );
  }

  /**
   * @param {string} name
   * @param {Group} group
   * @returns {[Group, HTMLSelectElement]}
   */
  #glyphMenu(name, group) {
    const options = Object.entries(group).map(([value, words]) => html('option', { value }, words.join(' ')));
    const onchange = () => {
      const { node } = this.study;
      this.study.edit(() => void (node.glyphs = withGlyph(node.glyphs, group, Number(menu.value))));
    };
    const none = html('option', { value: 0 }, name);
    const menu = html('select', { 'aria-label': `Glyph of the ${name.toLowerCase()}`, onchange }, none, ...options);
    return [group, menu];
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
