// A move as text, its letter in the colour of its operation.

import { html } from './dom.js';

/** @param {string} move */
export function moveText(move) {
  return html('span', { class: 'notation' }, html('b', { class: `op-${move[0]}` }, move[0]), move.slice(1));
}
