// Addresses within the page.

/** @import { Place } from './types.js' */

/**
 * @param {Place} place
 * @param {Record<string, string>} more `review`, and the players' names as `White` and `Black`
 */
export function analysisLink({ variant, position }, more = {}) {
  return `#/analyse/${new URLSearchParams({ variant, position, ...more })}`;
}
