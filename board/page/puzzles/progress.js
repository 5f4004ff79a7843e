// How the player has fared: which puzzles are solved, which are to come back, and the rating that follows.
// All is kept by position, which outlasts a change of the collection, and read afresh, since another tab may add to it.

/** @import { Puzzle } from '../lib/types.js' */
import { recall, remember, rememberAlso } from '../lib/storage.js';

/**
 * @typedef {object} Ledger
 * @property {[rating: number, score: number][]} results of each first try at a rated puzzle, the oldest first
 * @property {number} tries how many have ended, rated or not
 * @property {Record<string, number>} due for a puzzle that is to come back, the count of tries at which it does
 * @property {Record<string, number>} hints taken in a try that has not ended, so that a reload does not forget them
 */

const KEY = 'puzzle-ledger';
/** That of level 2. */
const FIRST_RATING = 600;
const LEAST_RATING = 100;
/** Elo's factor K falls from the first to the last, as more is known of the player. */
const [FIRST_K, LAST_K] = [240, 32];
/** A solution's score, by the hints that it took. More score nothing. */
const SCORES = [1, 0.5, 0.25];
/** A puzzle that was failed, or took hints, comes back after so many others. */
const GAP = 3;

/** @returns {Ledger} */
const ledger = () => recall(KEY, { results: [], tries: 0, due: {}, hints: {} });

export function readProgress() {
  const { results, tries, due } = ledger();
  const solved = new Set(recall('puzzles', /** @type {string[]} */ ([])));
  const rating = results.reduce((own, [other, score], count) => {
    const expected = 1 / (1 + 10 ** ((other - own) / 400));
    return Math.max(LEAST_RATING, own + Math.max(LAST_K, FIRST_K / (1 + count / 4)) * (score - expected));
  }, FIRST_RATING);
  return {
    rating: Math.round(rating),
    /** @type {(puzzle: Puzzle) => boolean} */
    isSolved: ({ fen }) => solved.has(fen),
    /** @type {(puzzle: Puzzle) => boolean} */
    comesBack: ({ fen }) => fen in due,
    /** @type {(puzzle: Puzzle) => boolean} */
    isNew: ({ fen }) => !solved.has(fen) && !(fen in due),
    /** @type {(puzzle: Puzzle) => boolean} */
    isDue: ({ fen }) => due[fen] <= tries,
  };
}

/** One try at a puzzle, which its first wrong move, its solution or giving up decides. */
export class Try {
  /** @type {number | null} from 0 to 1, once it is decided */
  score = null;
  /** @type {number | null} in the player's rating, if it counted */
  change = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.hints = ledger().hints[puzzle.fen] ?? 0;
    this.isRepeat = readProgress().comesBack(puzzle);
  }

  countHint() {
    this.hints++;
    const kept = ledger();
    kept.hints[this.puzzle.fen] = this.hints;
    if (this.score === null) remember(KEY, kept);
  }

  fail() {
    this.#decide(0);
  }

  solve() {
    this.#decide(SCORES[this.hints] ?? 0);
    rememberAlso('puzzles', this.puzzle.fen);
  }

  /** @param {number} score */
  #decide(score) {
    if (this.score !== null) return;
    this.score = score;
    const [{ fen, rating }, before, kept] = [this.puzzle, readProgress(), ledger()];
    const counts = rating !== null && before.isNew(this.puzzle);
    if (counts) kept.results.push([rating, score]);
    kept.tries++;
    delete kept.hints[fen];
    if (score < 1) kept.due[fen] = kept.tries + GAP;
    else delete kept.due[fen];
    remember(KEY, kept);
    if (counts) this.change = readProgress().rating - before.rating;
  }
}
