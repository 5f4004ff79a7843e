// A small picture of a position, with no controls.

/** @import { Ply } from '../lib/types.js' */
import { svg } from '../lib/dom.js';
import { coordinates, readFen } from '../lib/fen.js';
import { drawMove } from './arrows.js';
import { CELL, Geometry } from './geometry.js';
import { drawTower } from './tower.js';

/**
 * @param {string} fen
 * @param {string} label for those who cannot see it
 * @param {Ply} [ply] a move to draw on it
 * @param {boolean} flipped whether Black is at the bottom
 */
export function drawDiagram(fen, label, ply, flipped = false) {
  const { files, ranks, towers } = readFen(fen);
  const geometry = new Geometry(files, ranks, flipped);
  const cells = geometry.cells().map((cell) => {
    const [file, rank] = coordinates(cell);
    const square = svg('rect', { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL });
    const look = (file + rank) % 2 === 0 ? 'square dark' : 'square';
    return svg('g', { class: look, transform: geometry.onto(cell) }, square, svg('text', { x: -46, y: 46 }, cell));
  });
  const pieces = [...towers].map(([cell, tower]) => svg('g', { transform: geometry.onto(cell) }, drawTower(tower)));
  const attributes = {
    class: 'diagram',
    viewBox: `0 0 ${files * CELL} ${ranks * CELL}`,
    role: 'img',
    'aria-label': label,
  };
  return svg('svg', attributes, ...cells, ...pieces, ...(ply ? drawMove(geometry, ply, 'last') : []));
}
