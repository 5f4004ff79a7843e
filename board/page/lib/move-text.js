// A move as text, its letter in the colour of its operation; and the legend of the letters.

/** @import { Ply } from './types.js' */
import { html } from './dom.js';
import { OPERATIONS } from './text.js';

/** @param {Pick<Ply, 'move' | 'letter'> & {words?: string}} ply */
export function moveText({ move, letter, words }) {
  const coloured = html('b', { class: `op-${letter}` }, letter);
  return html('span', { class: 'notation', title: words }, coloured, move.slice(letter.length));
}

export function notationLegend() {
  const letters = Object.entries(OPERATIONS).map(([letter, name]) => [letter, name.toLowerCase(), `op-${letter}`]);
  const marks = [
    ['-', 'to an empty cell'],
    ['+', 'merges'],
    ['x', 'removes'],
    ['=', 'child’s mass'],
  ];
  const entries = [...letters, ...marks].map(([sign, meaning, look]) =>
    html('span', {}, html('b', { class: look }, sign), ` ${meaning}`),
  );
  return html('p', { class: 'key notation-key' }, ...entries);
}
