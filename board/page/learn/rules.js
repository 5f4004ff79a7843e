// The rules in words and diagrams, for the variant on the board.

/** @import { Ply, Replay } from '../lib/types.js' */
import { drawDiagram } from '../board/diagram.js';
import { ask, greeting } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { html, icon, muted } from '../lib/dom.js';
import { moveText, notationLegend } from '../lib/move-text.js';
import { plural } from '../lib/text.js';
import { variantName } from '../lib/variants.js';

/** @typedef {{before: string, ply: Ply}} Example */

const KEYS =
  'Tab to the board, move with the arrows and choose with Enter. T sows and S bursts, Backspace goes a cell back, and ' +
  'Escape puts the tower down. M is for typing a move, and F flips. Off the board, the arrows, Home and End step through the game.';

const SOURCE =
  'No rulebook of dual chess could be found. These rules are a reconstruction from one essay on its strategy: they agree ' +
  'with every fact that it states, and fill the rest by choice.';

/**
 * @param {Record<string, number>} rules
 * @returns {[title: string, text: string, letter?: string][]}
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
      `time with the same player to move, or when ${rules.quiet_limit} half-moves in a row have taken nothing. ` +
      'To take is to eat, destroy or merge with an enemy tower.',
  ],
  [
    'Move',
    `A tower lifts off with a reserve equal to its mass, ${rules.max_range} at most, and travels to an empty cell, turning ` +
      'as it likes. A step across an edge costs 1, and one across a corner 2. Climbing over a tower costs that tower’s mass more.',
    'R',
  ],
  [
    'Merge',
    `It may end on a tower of either colour, if their masses add up to ${rules.max_mass} or less. They become one tower, the mover’s.`,
    'B',
  ],
  [
    'Eat',
    'It may eat a tower of either colour whose mass is a multiple of its own. That tower leaves the board, and its mass is ' +
      `added to the reserve. The eater may go on, and eat up to ${rules.max_eats} in a move; it must end where it ate last, or by ` +
      'merging. A unit that eats always stops.',
    'G',
  ],
  [
    'Sow',
    `A tower of ${rules.sow_min} or more drops all but one of its units, ${rules.sow_max} at most, one on each cell of a path. ` +
      'Each cell is beside the one before, and none is used twice, nor the tower’s own. The rest of the tower stays.',
    'T',
  ],
  [
    'Burst',
    `A tower of ${rules.burst_min} or more falls into 2, 3 or 4 equal parts, on as many cells beside it. In a sowing or a ` +
      'burst, a part that lands on a tower merges with it; or it destroys it, if that is an enemy whose mass is a multiple of the part’s.',
    'S',
  ],
  [
    'Birth',
    'Two towers of one colour beside each other, both even and at least 4, are a centre. It may give birth on an empty cell ' +
      `beside either parent. The child has half the heavier parent’s mass, ${rules.max_child} at most, and the parents do not change.`,
    'N',
  ],
];

/**
 * @param {string} variant
 * @param {Record<string, number>} rules
 */
function boardInWords(variant, rules) {
  /** @param {Record<string, number>} numbers */
  const words = ({ files, ranks, home_ranks: rows }) =>
    `${files} cells wide and ${ranks} high, and each side starts with a unit on every second cell of ${plural(rows, 'row')}`;
  const usual = words(Object.fromEntries(greeting().parameters.map(({ name, standard }) => [name, standard])));
  if (variant === 'standard') return `This is the usual game. Its board is ${usual}.`;
  return `${variantName(variant)}. This board is ${words(rules)}. The usual board, Standard, is ${usual}.`;
}

/** @param {string} variant */
const fairOpenings = (variant) =>
  (variant === 'standard'
    ? 'Between strong players the first move nearly wins. '
    : 'The first move may be a great advantage. ') +
  'For a fair game, open with the swap: one player makes White’s first move, the other chooses a side, and Black moves. ' +
  'Or have a level opening drawn by lot. Both are under “New game”, and change no rule.';

/** @param {Example} example */
function figure({ before, ply }) {
  const pictures = [drawDiagram(before, 'Before the move', ply), icon('next'), drawDiagram(ply.fen, 'After the move')];
  const caption = html('figcaption', {}, moveText(ply), ` ${ply.words}`);
  return html('figure', {}, html('div', { class: 'row' }, ...pictures), caption);
}

/** @type {(title: string, ...content: import('../lib/dom.js').Child[]) => HTMLElement} */
const rule = (title, ...content) => html('section', { class: 'rule' }, html('h3', {}, title), ...content);

export async function showRules() {
  const place = { variant: document.body.dataset.variant ?? 'standard', position: 'startpos' };
  /** @type {[Replay, Example[]]} */
  const [{ variant, rules, fen }, examples] = await Promise.all([ask('replay', place), ask('examples', place)]);
  const sections = paragraphs(rules).map(([title, text, letter]) => {
    const example = examples.find(({ ply }) => ply.letter === letter);
    return rule(title, html('p', {}, text), example && figure(example));
  });
  openDialog(
    'The rules',
    rule(
      'The start',
      html('p', {}, boardInWords(variant, rules)),
      html('figure', { class: 'start' }, drawDiagram(fen, 'The starting position')),
    ),
    ...sections,
    rule('Fair openings', html('p', {}, fairOpenings(variant))),
    rule(
      'How moves are written',
      html('p', {}, 'A letter, the cell of the tower, then each cell with its mark.'),
      notationLegend(),
    ),
    matchMedia('(any-pointer: fine)').matches && rule('Keys', html('p', {}, KEYS)),
    rule('Where these rules come from', muted(SOURCE)),
  );
}
