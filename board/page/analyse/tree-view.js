// The moves as running text, with variations and comments.

/** @import { Tree, TreeNode } from './tree.js' */
import { html } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { moveNumber } from '../lib/text.js';
import { glyphText } from './glyphs.js';
import { faultOf, glyphsOf } from './verdicts.js';

/** @type {(look: string, text: string | undefined) => HTMLElement[]} */
const aside = (look, text) => (text ? [html('span', { class: look }, text)] : []);

/**
 * A person's comment, then what programs have said.
 * @param {TreeNode} node
 */
const commentOn = (node) => [
  ...aside('comment', node.comment),
  ...aside('engine-note', node.notes),
  ...aside('engine-note', faultOf(node) ? node.review?.comment : ''),
];

/**
 * @param {Tree} tree
 * @param {TreeNode | null} current
 * @param {(node: TreeNode) => unknown} go
 */
export function drawTree({ root }, current, go) {
  /** @type {(node: TreeNode, numbered: boolean) => HTMLElement} */
  const drawMove = (node, numbered) => {
    const number = moveNumber(node.ply, numbered);
    const glyphs = glyphsOf(node).map((glyph) => html('b', { class: `glyph-${glyph}` }, glyphText(glyph)));
    const attributes = {
      type: 'button',
      class: 'move',
      'aria-current': node === current && 'step',
      onclick: () => go(node),
    };
    return html('button', attributes, number && html('small', {}, number), moveText(node.ply), ...glyphs);
  };

  /** @type {(first: TreeNode, look: string) => HTMLElement} */
  const drawLine = (first, look) => {
    const line = html('div', { class: look });
    let interrupted = true;
    for (const node of [first, ...first.sequel()]) {
      const [main, ...others] = node.parent?.children ?? [];
      const asides = [
        ...commentOn(node),
        ...(node === main ? others.map((other) => drawLine(other, 'variation')) : []),
      ];
      line.append(...aside('comment', node.preface), drawMove(node, interrupted), ...asides);
      interrupted = asides.length > 0;
    }
    return line;
  };

  return [...commentOn(root), ...root.children.slice(0, 1).map((first) => drawLine(first, 'main-line'))];
}
