// What a lesson's goal can ask of a board.

/** @import { Side } from '../lib/types.js' */
import { coordinates, readFen } from '../lib/fen.js';

/** @type {(fen: string, side: Side) => [cell: string, mass: number][]} */
export const towersOf = (fen, side) =>
  [...readFen(fen).towers].flatMap(([cell, tower]) => (tower.side === side ? [[cell, tower.mass]] : []));

/**
 * The cells of a side's centres.
 * @param {string} fen
 * @param {Side} side
 */
export function centreOf(fen, side) {
  const parents = towersOf(fen, side).flatMap(([cell, mass]) => (mass >= 4 && mass % 2 === 0 ? [cell] : []));
  /** @type {(a: string, b: string) => boolean} */
  const areBeside = (a, b) => Math.hypot(...coordinates(a).map((value, axis) => value - coordinates(b)[axis])) === 1;
  return parents.filter((cell) => parents.some((other) => areBeside(cell, other)));
}
