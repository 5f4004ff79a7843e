// The sheet that is printed in place of the analysis board.

/** @import { Study } from './study.js' */
import { Board } from '../board/board.js';
import { html } from '../lib/dom.js';
import { variantName } from '../lib/variants.js';
import { drawGraph } from './graph.js';
import { paintShapes } from './shapes.js';
import { drawTree } from './tree-view.js';

/** @param {Study} study */
function drawSheet({ tree, node, stage }) {
  const diagram = new Board();
  diagram.show(node.ply.fen, node.ply);
  diagram.orient(stage.board.geometry.flipped);
  diagram.paint('drawn', paintShapes(node.shapes));
  const line = tree.root.sequel();
  return html(
    'article',
    { class: 'sheet' },
    html('h1', {}, tree.name),
    html('figure', {}, diagram.element, html('figcaption', {}, `${node.ply.fen} · ${variantName(tree.variant)}`)),
    line.some(({ review }) => review) && drawGraph(line, node, () => {}),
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
