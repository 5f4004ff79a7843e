// Compares a move with a lesson's task, and says where they differ.

/** @import { BookLine, Ply, Score } from '../lib/types.js' */
/** @import { Task } from './lessons.js' */
import { KINDS_OF_MOVE, listed } from '../lib/text.js';

/**
 * @param {Task} task
 * @param {Ply} ply
 * @returns {string | null} null if the move solves the task
 */
export function faultOf({ letters, origin, targets, eats, anywhere }, { letter, route }) {
  const [{ cell: from }, ...rest] = route;
  const stops = rest.filter(({ action }) => action !== 'pass' && action !== 'climb');
  const missed = anywhere ? [] : targets.filter((target) => !stops.some(({ cell }) => cell === target));
  if (origin && from !== origin) return `That was the tower on ${from}. The task is for the one on ${origin}.`;
  if (!letters.includes(letter)) {
    const wanted = letters.map((kind) => KINDS_OF_MOVE[kind]);
    const where = missed.length ? ` that reaches ${listed(missed)}` : '';
    return `That was ${KINDS_OF_MOVE[letter]}, but the task needs ${listed(wanted, 'disjunction')}${where}.`;
  }
  if (missed.length) {
    return `The right kind of move, but it went to ${listed(stops.map(({ cell }) => cell))} and missed ${listed(missed)}.`;
  }
  const merged = eats && stops.find(({ action }) => action === 'merge');
  return merged ? `You merged with the tower on ${merged.cell}. The task is to eat it.` : null;
}

/** An offer may be this much less level than the best one, in hundredths of a unit. */
const LEEWAY = 25;

/**
 * @param {BookLine} offer
 * @param {BookLine[]} book all that it says of the position
 * @returns {string | null} null if the offer is about as level as any
 */
export function faultOfOffer({ score, chances }, book) {
  const imbalance = (/** @type {Score} */ of) => ('cp' in of ? Math.abs(of.cp) : Infinity);
  if (book.every((other) => imbalance(score) <= imbalance(other.score) + LEEWAY)) return null;
  const [leader, share] = chances > 0.5 ? ['White', chances] : ['Black', 1 - chances];
  return `${leader} leads by ${Math.round(100 * share)}% to ${Math.round(100 * (1 - share))}% now, so your opponent would take ${leader}.`;
}
