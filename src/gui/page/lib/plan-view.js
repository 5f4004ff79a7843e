// An engine's plan in words.

/** @import { Plan } from './types.js' */
import { html } from './dom.js';
import { moveText } from './move-text.js';
import { capitalise, marked, plural } from './notation.js';

/** @type {Record<string, string>} */
export const PLANS = {
  centre: 'Build two 4s side by side, then breed.',
  fortress: 'Grow the centre to 6 and 6, and ring it with 3s.',
  amoeba: 'Bring a tall tower to the middle, and sow it again and again.',
  catapult: 'Fire a 2 through a tall even tower, into the enemy’s.',
};

const SHOWN_STEPS = 10;

/** @param {string[]} moves */
function stepList(moves) {
  const steps = moves.slice(0, SHOWN_STEPS).map((move) => moveText(marked(move)));
  return html('p', { class: 'steps' }, ...steps, moves.length > SHOWN_STEPS && '…');
}

/**
 * @param {Plan} plan
 * @param {boolean} withSteps
 */
export function planView({ global, local, mode }, withSteps) {
  const left = global.moves_left ? html('small', {}, `${plural(global.moves_left, 'move')} to go`) : null;
  const risk = html('span', { class: 'chip', title: 'Risk mode' }, capitalise(mode));
  return html(
    'div',
    { class: 'plan' },
    html('p', { class: 'row' }, html('strong', {}, capitalise(global.kind)), left, risk),
    html('p', { class: 'muted' }, PLANS[global.kind]),
    withSteps && stepList(global.steps),
    local && html('p', {}, html('strong', {}, 'But first: '), local.reason),
    local && withSteps && stepList(local.steps),
  );
}
