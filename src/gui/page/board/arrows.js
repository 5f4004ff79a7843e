// Draws a move as arrows along its route.

/** @import { Stop } from '../lib/types.js' */
/** @import { Geometry } from './geometry.js' */
import { svg } from '../lib/dom.js';

const HEAD = 26;
/** An arrow keeps this far from the middle of its first and last cells, where the masses are written. */
const CLEARANCE = 22;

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
  const neck = towards(end, before, CLEARANCE + HEAD);
  const shaft = [towards(points[0], points[1], CLEARANCE), ...points.slice(1, -1), neck];
  const degrees = (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI;
  const head = {
    d: `M0 ${-HEAD * 0.7} ${HEAD} 0 0 ${HEAD * 0.7}Z`,
    transform: `translate(${neck}) rotate(${degrees})`,
  };
  return svg('g', { class: `arrow ${look}` }, svg('polyline', { points: shaft.join(' ') }), svg('path', head));
}

/**
 * @param {Geometry} geometry
 * @param {string} move or its beginning
 * @param {Pick<Stop, 'cell'>[]} route
 * @param {string} look a class
 */
export function drawMove(geometry, move, route, look) {
  const [origin, ...rest] = route.map(({ cell }) => cell);
  if (rest.length === 0) {
    return [svg('g', { class: `arrow ${look}`, transform: geometry.onto(origin) }, svg('circle', { r: 36 }))];
  }
  const paths = move[0] === 'S' ? rest.map((cell) => [origin, cell]) : [[origin, ...rest]];
  return paths.map((cells) => drawArrow(geometry, cells, look));
}

/**
 * Draws a move of which only the text is known, straight from each named cell to the next.
 * @param {Geometry} geometry
 * @param {string} move
 * @param {string} look a class
 */
export function sketchMove(geometry, move, look) {
  const cells = move.slice(1).match(/[a-h][1-8]/g) ?? [];
  return cells.length
    ? drawMove(
        geometry,
        move,
        cells.map((cell) => ({ cell })),
        look,
      )
    : [];
}
