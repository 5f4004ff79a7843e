// Addresses within the page.

/** @import { Place } from './types.js' */

/**
 * @param {Place} place
 * @param {Record<string, string>} more `review`, the `bottom` side, the id of its `analysis`, and PGN tags
 */
export function analysisLink({ variant, position }, more = {}) {
  return `#/analyse/${new URLSearchParams({ variant, position, ...more })}`;
}
