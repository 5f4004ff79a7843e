// White's chances over a reviewed game.

/** @import { TreeNode } from './tree.js' */
import { svg } from '../lib/dom.js';
import { inWords, moveNumber } from '../lib/text.js';
import { faultOf } from './verdicts.js';

const [WIDTH, HEIGHT] = [360, 110];

/**
 * @param {TreeNode[]} line
 * @param {TreeNode | null} current
 * @param {(node: TreeNode) => unknown} go
 */
export function drawGraph(line, current, go) {
  const step = WIDTH / line.length;
  const points = line.flatMap((node, index) => {
    const { review } = node;
    return review ? [{ node, review, x: (index + 0.5) * step, y: (1 - review.chances) * HEIGHT }] : [];
  });
  const [first, last] = [points[0], points[points.length - 1]];
  const curve = `${first.x - step / 2},${first.y} ${points.map(({ x, y }) => `${x},${y}`).join(' ')} ${last.x + step / 2},${last.y}`;
  const columns = points.map(({ node, review, x, y }) =>
    svg(
      'g',
      { onclick: () => go(node) },
      svg('title', {}, `${moveNumber(node.ply, true)} ${node.ply.move}: ${inWords(review)}`),
      svg('rect', { class: 'column', x: x - step / 2, width: step, height: HEIGHT }),
      node === current && svg('path', { class: 'cursor', d: `M${x} 0V${HEIGHT}` }),
      faultOf(node) && svg('circle', { class: `glyph-${faultOf(node)?.glyph}`, cx: x, cy: y, r: review.moment ? 5.5 : 3 }),
    ),
  );
  return svg(
    'svg',
    { class: 'graph', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': 'White’s chances after each move' },
    svg('polygon', { points: `${first.x - step / 2},${HEIGHT} ${curve} ${last.x + step / 2},${HEIGHT}` }),
    svg('path', { class: 'even', d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    ...columns,
  );
}
