// The engine's plans in words.

/** @import { Plan } from './types.js' */
import { html, muted } from './dom.js';
import { capitalise, plural } from './text.js';

/** @type {Record<string, string>} */
export const PLANS = {
  centre: 'Build two 4s side by side, then breed.',
  fortress: 'Grow the centre to 6 and 6, and ring it with 3s.',
  amoeba: 'Bring a tall tower to the middle, and sow it again and again.',
  catapult: 'Fire a 2 through a tall even tower, into the enemy’s.',
};

/**
 * The long-term plan alone: it holds for many moves, so it is never taken for a description of the last one.
 * @param {Plan} plan
 */
export function planView({ global, mode }) {
  const left = global.moves_left ? html('small', {}, `${plural(global.moves_left, 'move')} to go`) : null;
  const risk = html('span', { class: 'chip', title: 'How much it risks' }, capitalise(mode));
  const title = html('p', { class: 'row' }, html('strong', {}, capitalise(global.kind)), left, risk);
  return html('div', { class: 'plan' }, title, muted(PLANS[global.kind]));
}
