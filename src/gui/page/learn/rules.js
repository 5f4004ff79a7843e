// The rules in words, with the numbers of the variant on the board.

import { ask } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { html } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';

/**
 * @param {Record<string, number>} rules
 * @returns {[title: string, text: string, example?: string][]}
 */
const paragraphs = (rules) => [
  [
    'Towers',
    `A cell holds at most one tower, of one colour, with a mass from 1 to ${rules.max_mass}. White moves first, and nobody ` +
      'may pass. No rule has a forward direction. “Beside” means sharing an edge.',
  ],
  [
    'The end',
    'You lose when you have no tower, or no legal move on your turn. It is a draw when the same board stands for the third ' +
      `time with the same player to move, or when ${rules.quiet_limit} moves in a row, counting both sides’, have taken nothing.`,
  ],
  [
    'Move',
    `A tower lifts off with a reserve equal to its mass, ${rules.max_range} at most, and travels to an empty cell, turning ` +
      'as it likes. A step across an edge costs 1, and one across a corner 2. Climbing over a tower costs that tower’s mass more.',
    'Rc3-c4',
  ],
  [
    'Merge',
    `It may end on a tower of either colour, if their masses add up to ${rules.max_mass} or less. They become one tower, the mover’s.`,
    'Bc3+d4',
  ],
  [
    'Eat',
    'It may eat a tower of either colour whose mass is a multiple of its own. That tower leaves the board, and its mass is ' +
      `added to the reserve. The eater may go on, and eat up to ${rules.max_eats} in a move; it must end where it ate last, or by ` +
      'merging. A unit that eats always stops.',
    'Gb1xc1xc7+d7',
  ],
  [
    'Sow',
    `A tower of ${rules.sow_min} or more drops all but one of its units, ${rules.sow_max} at most, one on each cell of a path. ` +
      'Each cell is beside the one before, and none is used twice, nor the tower’s own. The rest of the tower stays.',
    'Tc3-d3xd4+e4',
  ],
  [
    'Burst',
    `A tower of ${rules.burst_min} or more falls into 2, 3 or 4 equal parts, on as many cells beside it. In a sowing or a ` +
      'burst, a part that lands on a tower merges with it; or it destroys it, if that is an enemy whose mass is a multiple of the part’s.',
    'Sc3+d3xc4',
  ],
  [
    'Birth',
    'Two towers of one colour beside each other, both even and at least 4, are a centre. It may give birth on an empty cell ' +
      `beside either parent. The child has half the heavier parent’s mass, ${rules.max_child} at most, and the parents do not change.`,
    'Nd2=2',
  ],
  [
    'Keys',
    'Tab to the board, move with the arrows and choose with Enter. T sows and S bursts, Backspace goes a cell back, and ' +
      'Escape puts the tower down. M is for typing a move, and F flips. Off the board, the arrows, Home and End step through the game.',
  ],
  [
    'Where these rules come from',
    'No rulebook of dual chess could be found. These rules are a reconstruction from one essay on its strategy: they agree ' +
      'with every fact that it states, and fill the rest by choice.',
  ],
];

export async function showRules() {
  const { variant, rules } = await ask('replay', {
    variant: document.body.dataset.variant ?? 'standard',
    position: 'startpos',
  });
  const sections = paragraphs(rules).map(([title, text, example]) =>
    html('section', { class: 'rule' }, html('h3', {}, title, example && moveText(example)), html('p', {}, text)),
  );
  openDialog(variant === 'standard' ? 'The rules' : `The rules: ${variant}`, ...sections);
}
