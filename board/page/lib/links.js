// Addresses within the page.

/** @import { Place } from './types.js' */
import { greeting } from './connection.js';

/**
 * @param {Place} place
 * @param {Record<string, string>} more `review`, the `bottom` side, the id of its `analysis`, and PGN tags
 */
export function analysisLink({ variant, position }, more = {}) {
  // A guest has no analysis board, only the review.
  return `#/${greeting().invited_to ? 'review' : 'analyse'}/${new URLSearchParams({ variant, position, ...more })}`;
}
