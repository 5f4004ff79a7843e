// The player's own mistakes, kept as puzzles.

/** @import { Ply, Puzzle } from '../lib/types.js' */
import { recall, remember } from '../lib/storage.js';

/** @typedef {{variant: string, fen: string, played: string, line: string[]}} Mistake */

const KEY = 'mistakes';

/** @returns {Mistake[]} the oldest first */
const stored = () => recall(KEY, []);

/**
 * Makes a puzzle of a mistake, unless its position is one already.
 * @param {string} variant
 * @param {string} fen the position before it
 * @param {Ply} played
 * @param {Ply[]} better the line that should have been played
 */
export function keepMistake(variant, fen, played, better) {
  const mistakes = stored();
  if (better.length === 0 || mistakes.some((known) => known.fen === fen)) return;
  remember(KEY, [...mistakes, { variant, fen, played: played.move, line: better.map(({ move }) => move) }]);
}

/** @returns {Puzzle[]} */
export const ownMistakes = () =>
  stored().map((mistake) => ({ ...mistake, kind: 'mistake', moves: 1, themes: [], rating: null }));
