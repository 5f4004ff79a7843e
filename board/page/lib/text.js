// Small words and numbers. The server spells and describes the moves.

/** @import { Ply, Score, Side } from './types.js' */

/** @type {Side[]} */
export const SIDES = ['white', 'black'];

/** @type {Record<string, string>} by the letter that the server gives each move */
export const OPERATIONS = { R: 'Move', B: 'Merge', G: 'Eat', T: 'Sow', S: 'Burst', N: 'Birth' };

/** @type {Record<string, string>} */
export const KINDS_OF_MOVE = {
  R: 'a plain move',
  B: 'a merge',
  G: 'an eating move',
  T: 'a sowing',
  S: 'a burst',
  N: 'a birth',
};

/** @type {(side: Side) => Side} */
export const opponent = (side) => (side === 'white' ? 'black' : 'white');

/** @type {(text: string) => string} */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll('_', ' ');

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(items: string[], type?: 'conjunction' | 'disjunction') => string} */
export const listed = (items, type = 'conjunction') => new Intl.ListFormat('en-GB', { type }).format(items);

/** @param {number} seconds since 1970 */
export const dateText = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/**
 * A position as requests name it.
 * @param {string} fen
 * @param {Ply[]} plies
 */
export function positionText(fen, plies) {
  return plies.length ? `${fen} moves ${plies.map(({ move }) => move).join(' ')}` : fen;
}

/**
 * The number before a move: `12.` for White, and for Black `12…` if `always`.
 * @param {Ply} ply
 * @param {boolean} always
 */
export function moveNumber({ side, number }, always) {
  if (side === 'white') return `${number}.`;
  return always ? `${number}…` : '';
}

/** @param {number} hundredths of a unit of mass */
export const units = (hundredths) => (Math.abs(hundredths) / 100).toFixed(1);

/** @param {number} hundredths of a unit of mass */
export function signed(hundredths) {
  const size = units(hundredths);
  return Number(size) === 0 ? size : (hundredths > 0 ? '+' : '−') + size;
}

/** @param {Score} score */
export function scoreText(score) {
  return 'mate' in score ? `#${String(score.mate).replace('-', '−')}` : signed(score.cp);
}

/** @param {Score} score White's */
export function scoreInWords(score) {
  const value = 'mate' in score ? score.mate : score.cp;
  const leader = value > 0 ? 'White' : 'Black';
  if ('mate' in score) return `${leader} wins in ${plural(Math.abs(value), 'move')}`;
  return Number(units(value)) === 0 ? 'Level' : `${leader} leads by ${units(value)} units`;
}
