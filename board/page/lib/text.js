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

/** @param {Score} score */
export function scoreText(score) {
  if ('mate' in score) return `#${String(score.mate).replace('-', '−')}`;
  const size = (Math.abs(score.cp) / 100).toFixed(Math.abs(score.cp) < 9995 ? 1 : 0);
  return Number(size) === 0 ? size : (score.cp > 0 ? '+' : '−') + size;
}

/** @param {{score: Score, chances: number}} evaluation White's; a forced win is given by its length */
export function chancesText({ score, chances }) {
  return 'mate' in score ? scoreText(score) : `${Math.round(100 * chances)}%`;
}

/** @type {[least: number, words: string][]} by the leader's chances in percent */
const LEADS = [
  [95, 'is winning'],
  [80, 'is much better'],
  [65, 'is better'],
  [55, 'is a little better'],
];

/** @param {{score: Score, chances: number}} evaluation White's */
export function inWords({ score, chances }) {
  const leader = chances > 0.5 ? 'White' : 'Black';
  if ('mate' in score) return `${leader} wins in ${plural(Math.abs(score.mate), 'move')}`;
  const lead = LEADS.find(([least]) => Math.round(100 * Math.max(chances, 1 - chances)) >= least);
  return lead ? `${leader} ${lead[1]}` : 'The game is level';
}
