// The lesson's offer of a first move, which the opening book weighs.

/** @import { Painter } from '../board/board.js' */
/** @import { BookLine, Ply, Score } from '../lib/types.js' */
/** @import { Fault } from './faults.js' */
import { drawMove } from '../board/arrows.js';

/** An offer may be this much less level than the best one, in hundredths of a unit. */
const LEEWAY = 25;

/** @param {Score} score */
const imbalance = (score) => ('cp' in score ? Math.abs(score.cp) : Infinity);

/** @type {(offer: BookLine, book: BookLine[]) => boolean} */
const isLevel = ({ score }, book) => book.every((other) => imbalance(score) <= imbalance(other.score) + LEEWAY);

/**
 * @param {Ply} ply
 * @param {BookLine[]} book all that it says of the position
 * @returns {Fault | null} null if the offer is about as level as any
 */
export function faultOfOffer(ply, book) {
  const offer = book.find(({ plies }) => plies[0].move === ply.move);
  if (!offer) return { words: 'That move is too weak for the book, so your opponent would take Black.' };
  if (isLevel(offer, book)) return null;
  const [leader, share, cure] =
    offer.chances > 0.5 ? ['White', offer.chances, 'Try a step in the middle'] : ['Black', 1 - offer.chances, 'Stay at home'];
  const odds = `${Math.round(100 * share)}% to ${Math.round(100 * (1 - share))}%`;
  return { words: `${leader} leads by ${odds}, so your opponent would take ${leader}. ${cure}.` };
}

/** @type {(book: BookLine[]) => Painter} the level moves in green, and those that give Black the lead in red */
export const paintOffers = (book) => (geometry) =>
  book.flatMap((offer) => {
    const look = isLevel(offer, book) ? 'best' : offer.chances < 0.5 && 'mistaken';
    return look ? drawMove(geometry, offer.plies[0], look) : [];
  });
