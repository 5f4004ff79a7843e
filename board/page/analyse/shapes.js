// A person's own arrows and circles. They are stored as PGN has them, in the commands `[%cal Ga1b2]` and `[%csl Rd4]`.

/** @import { Painter } from '../board/board.js' */
import { drawArrow } from '../board/arrows.js';
import { svg } from '../lib/dom.js';
import { coordinates } from '../lib/fen.js';

/** @typedef {string} Shape a colour's letter, then a circle's cell or an arrow's two */

/** @type {Record<string, string>} */
export const COLOURS = { G: 'green', R: 'red', B: 'blue', Y: 'yellow' };

const SHAPE = '[GRBY](?:[a-h][1-8]){1,2}';
const COMMAND = new RegExp(`\\[%c[as]l +(${SHAPE}(?:, ?${SHAPE})*) ?\\]\\s?`, 'g');

/**
 * Parts the shapes from the rest of a text.
 * @param {string} text
 * @returns {[rest: string, shapes: Shape[]]}
 */
export function readShapes(text) {
  const shapes = [...text.matchAll(COMMAND)].flatMap(([, list]) => list.split(/, ?/));
  return [shapes.length ? text.replace(COMMAND, '').trim() : text, shapes];
}

/**
 * The reverse of `readShapes`.
 * @param {string} text
 * @param {Shape[]} shapes
 */
export function withShapes(text, shapes) {
  const { csl = [], cal = [] } = Object.groupBy(shapes, (shape) => (shape.length > 'Ga1'.length ? 'cal' : 'csl'));
  const commands = Object.entries({ csl, cal }).map(([name, list]) => list.length && `[%${name} ${list.join(',')}]`);
  return [text, ...commands].filter(Boolean).join('\n');
}

/**
 * Adds a shape, or gives the one that is there another colour, or removes it if it has that colour already.
 * @param {Shape[]} shapes
 * @param {Shape} shape
 */
export function toggled(shapes, shape) {
  const others = shapes.filter((known) => known.slice(1) !== shape.slice(1));
  return shapes.includes(shape) ? others : [...others, shape];
}

/** @type {(shapes: Shape[]) => Painter} */
export const paintShapes = (shapes) => (geometry) =>
  shapes.flatMap((shape) => {
    const [cells, look] = [[...new Set(shape.match(/[a-h]\d/g))], `own ${COLOURS[shape[0]]}`];
    // An imported text may name cells that a smaller board lacks.
    if (cells.map(coordinates).some(([file, rank]) => file >= geometry.files || rank >= geometry.ranks)) return [];
    if (cells.length > 1) return [drawArrow(geometry, cells, look)];
    return [svg('g', { class: `arrow ${look}`, transform: geometry.onto(cells[0]) }, svg('circle', { r: 45 }))];
  });
