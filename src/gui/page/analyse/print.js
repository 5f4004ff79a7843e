// The sheet that is printed in place of the analysis board.

/** @import { Study } from './analyse.js' */
import { Board } from '../board/board.js';
import { html } from '../lib/dom.js';
import { drawGraph } from './graph.js';
import { gameTitle } from './moves.js';
import { drawTree } from './tree-view.js';

/** @param {Study} study */
function drawSheet({ tree, node, stage }) {
  const diagram = new Board();
  diagram.show(node.ply.fen, node.ply);
  diagram.orient(stage.board.geometry.flipped);
  const line = tree.root.sequel();
  return html(
    'article',
    { class: 'sheet' },
    html('h1', {}, gameTitle(tree.tags) || 'Dual chess'),
    html('figure', {}, diagram.element, html('figcaption', {}, `${node.ply.fen} · ${tree.variant}`)),
    line.some(({ judgement }) => judgement) && drawGraph(line, node, () => {}),
    html('div', { class: 'tree' }, ...drawTree(tree, node, () => {})),
  );
}

/** @param {Study} study */
export function preparePrinting(study) {
  const { signal } = study;
  const removeSheet = () => document.querySelector('.sheet')?.remove();
  const addSheet = () => {
    removeSheet();
    document.body.append(drawSheet(study));
  };
  addEventListener('beforeprint', addSheet, { signal });
  addEventListener('afterprint', removeSheet, { signal });
  signal.addEventListener('abort', removeSheet);
}
