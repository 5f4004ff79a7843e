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

/** @type {Record<string, string>} */
const GOALS = {
  tower: 'The goal is a tower of full range.',
  centre: 'The goal is a centre: two even towers of 4 or more, side by side.',
  birth: 'The goal is a birth.',
  ring: 'The goal is a 3 beside the centre.',
  sowing: 'The goal is a sowing.',
  shot: 'The goal is a catapult shot: to eat an own tower, and run on into the enemy’s.',
};

/**
 * The plan of an engine that has just moved. The first move of its line is on the board, so a goal that this move
 * achieved is told as reached.
 * @param {Plan} plan
 */
export function planView({ global, mode }) {
  const left = global.moves_left > 1 ? `${plural(global.moves_left - 1, 'move')} to go` : 'Goal reached';
  const risk = html('span', { class: 'chip', title: 'How much it risks' }, capitalise(mode));
  const name = html('strong', {}, global.goal ? capitalise(global.kind) : 'None yet');
  const title = html('p', { class: 'row' }, name, global.goal && html('small', {}, left), risk);
  return html('div', { class: 'plan' }, title, muted(global.goal ? GOALS[global.goal] : global.sentence));
}
