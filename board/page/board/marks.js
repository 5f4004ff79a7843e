// The signs that show where a move can go. Each has a shape of its own, so colour is never needed.

/** @import { Choice } from '../lib/types.js' */
/** @import { Painter } from './board.js' */
/** @import { Geometry } from './geometry.js' */
import { svg } from '../lib/dom.js';
import { capitalise } from '../lib/text.js';

/** How far a badge sits from the middle of its cell, leaving the tower's mass in view. */
const CORNER = 31;

/** @type {Record<string, () => SVGElement[]>} */
const SHAPES = {
  '-': () => [svg('circle', { r: 13 })],
  '+': () => [svg('circle', { r: 16 }), svg('path', { class: 'glyph', d: 'M-8 0H8M0-8V8' })],
  x: () => [
    svg('rect', { x: -14.5, y: -14.5, width: 29, height: 29, rx: 4 }),
    svg('path', { class: 'glyph', d: 'M-6-6 6 6M6-6-6 6' }),
  ],
  '=': () => [svg('path', { d: 'M0-20Q3-3 20 0 3 3 0 20-3 3-20 0-3-3 0-20Z' })],
};

/** @type {Record<string, {colour: string, offset: string}>} */
const STYLES = {
  '-': { colour: 'R', offset: '0 0' },
  '+': { colour: 'B', offset: `${-CORNER} ${-CORNER}` },
  x: { colour: 'G', offset: `${CORNER} ${-CORNER}` },
  '=': { colour: 'N', offset: '0 0' },
};

/**
 * The word for what a choice does.
 * @param {Choice} choice
 */
export function verb({ route }) {
  const { action } = route[route.length - 1];
  if (action !== 'stand') return capitalise(action);
  return route[0].action === 'split' ? 'Drop' : 'Move';
}

/**
 * A mark on its own, for a legend or a button.
 * @param {string} mark
 */
export function markIcon(mark) {
  const attributes = {
    class: `mark mark-icon op-${STYLES[mark].colour}`,
    viewBox: '-20 -20 40 40',
    'aria-hidden': 'true',
  };
  return svg('svg', attributes, ...SHAPES[mark]());
}

/**
 * A small mark in a cell's corner, for what a move does there.
 * @param {Geometry} geometry
 * @param {string} cell
 * @param {string} mark
 */
export function drawBadge(geometry, cell, mark) {
  const transform = `${geometry.onto(cell)} translate(${CORNER + 2} ${-CORNER - 2}) scale(0.75)`;
  return svg('g', { class: `mark badge op-${STYLES[mark].colour}`, transform }, ...SHAPES[mark]());
}

/**
 * @param {Choice[]} choices
 * @returns {Painter}
 */
export function paintChoices(choices) {
  return (geometry) =>
    choices.map(({ cell, mark }) => {
      const { colour, offset } = STYLES[mark];
      const transform = `${geometry.onto(cell)} translate(${offset})`;
      return svg('g', { class: `mark op-${colour}`, transform }, ...SHAPES[mark]());
    });
}
