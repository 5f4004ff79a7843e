// Draws a move along its route: a journey as one arrow, a sowing as a dotted one, a burst as rays and a birth as a ring.

/** @import { Ply } from '../lib/types.js' */
/** @import { Painter } from './board.js' */
/** @import { Geometry } from './geometry.js' */
import { svg } from '../lib/dom.js';
import { drawBadge } from './marks.js';

const HEAD = 26;
/** An arrow keeps this far from the middle of its first cell and of its last, where the masses are written. */
const [TAIL_GAP, TIP_GAP] = [12, 31];

/** @type {Record<string, string>} the mark of what happens on a cell */
const BADGES = { merge: '+', eat: 'x', destroy: 'x', birth: '=' };

/** The looks that are the centre of attention, and so say what happens on each cell. */
const BADGED = ['last', 'best', 'danger'];

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} distance
 */
function towards([x, y], [toX, toY], distance) {
  const share = distance / Math.hypot(toX - x, toY - y);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/**
 * @param {Geometry} geometry
 * @param {string[]} cells two or more
 * @param {string} look a class
 */
export function drawArrow(geometry, cells, look) {
  const points = cells.map((cell) => geometry.middle(cell));
  const [before, end] = points.slice(-2);
  const neck = towards(end, before, TIP_GAP + HEAD);
  const shaft = [towards(points[0], points[1], TAIL_GAP), ...points.slice(1, -1), neck];
  const degrees = (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI;
  const head = {
    d: `M0 ${-HEAD * 0.7} ${HEAD} 0 0 ${HEAD * 0.7}Z`,
    transform: `translate(${neck}) rotate(${degrees})`,
  };
  return svg('g', { class: `arrow ${look}` }, svg('polyline', { points: shaft.join(' ') }), svg('path', head));
}

/**
 * @param {Geometry} geometry
 * @param {Pick<Ply, 'letter' | 'route'>} move or its beginning
 * @param {string} look a class
 */
export function drawMove(geometry, { letter, route }, look) {
  const [origin, ...rest] = route.map(({ cell }) => cell);
  const classes = `${look} op-${letter}`;
  const paths = letter === 'S' ? rest.map((cell) => [origin, cell]) : [[origin, ...rest]];
  const arrows = rest.length
    ? paths.map((cells) => drawArrow(geometry, cells, classes))
    : [svg('g', { class: `arrow ${classes}`, transform: geometry.onto(origin) }, svg('circle', { r: 42 }))];
  const badged = BADGED.includes(look) ? route.filter(({ action }) => action in BADGES) : [];
  return [...arrows, ...badged.map(({ cell, action }) => drawBadge(geometry, cell, BADGES[action]))];
}

/** @type {(moves: Pick<Ply, 'letter' | 'route'>[], look: string) => Painter} */
export const paintMoves = (moves, look) => (geometry) => moves.flatMap((move) => drawMove(geometry, move, look));

/** @type {(cells: string[], look?: string) => Painter} */
export const paintRings = (cells, look) => (geometry) =>
  cells.map((cell) => svg('circle', { class: look, r: 45, transform: geometry.onto(cell) }));
