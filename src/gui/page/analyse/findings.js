// The sections of the insight pane.

/** @import { Child } from '../lib/dom.js' */
/** @import { Insight, Ply, Reason } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { paintMoves } from '../board/arrows.js';
import { html, muted, section } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { PLANS } from '../lib/plan-view.js';
import { OPERATIONS, capitalise, listed, scoreText, signed } from '../lib/text.js';

const SHOWN_THREATS = 6;
const SHOWN_DANGERS = 3;
const SHOWN_ANSWERS = 3;
const SHOWN_STEPS = 6;

/** @typedef {(insight: Insight, study: Study) => Child} Finding */

/** @type {(text: string) => HTMLElement} */
const key = (text) => html('p', { class: 'key' }, text);

/**
 * A move that is drawn on the board while the pointer or the focus is on it.
 * @param {Study} study
 * @param {Ply} ply
 * @param {() => unknown} onclick by default, it is played
 */
export function moveButton(study, ply, onclick = () => study.play(ply.move)) {
  const { board } = study.stage;
  const [show, hide] = [() => board.paint('route', paintMoves([ply], 'draft')), () => board.paint('route')];
  const events = { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide, onclick };
  return html('button', { type: 'button', class: 'move', ...events }, moveText(ply));
}

/**
 * Moves that are not a line of the game, since one side passes. A click acts them out, up to that move.
 * @param {Study} study
 * @param {Ply[]} plies
 */
function imagined(study, plies) {
  const act = (/** @type {number} */ last) => {
    study.stage.frame.scrollIntoView({ block: 'nearest' });
    return study.stage.board.demonstrate(plies.slice(0, last + 1));
  };
  const moves = plies.slice(0, SHOWN_STEPS).map((ply, index) => moveButton(study, ply, () => act(index)));
  return html('p', { class: 'steps' }, ...moves, plies.length > SHOWN_STEPS && '…');
}

/** @type {Finding} */
export function plans({ plan, drawn }, study) {
  if (!plan) return null;
  const cards = drawn.plans.map(({ kind, score, steps }) =>
    html(
      'div',
      { class: kind === plan.global.kind ? 'plan chosen' : 'plan' },
      html('p', { class: 'row' }, html('strong', {}, capitalise(kind)), score && html('b', {}, scoreText(score))),
      html('small', {}, PLANS[kind]),
      steps.length ? imagined(study, steps) : muted('No step to make.'),
    ),
  );
  return section(
    'Plans',
    plan.local && html('div', {}, html('strong', {}, 'First: '), plan.local.reason, imagined(study, drawn.local)),
    html('div', { class: 'plans' }, ...cards),
    key('The framed plan is the engine’s. Steps are one side’s moves in a row. Scores are White’s, in units of mass.'),
  );
}

/** @type {Finding} */
export function dangers({ drawn }, study) {
  const entries = drawn.dangers.slice(0, SHOWN_DANGERS).map(({ sentence, line, answers }) => {
    const remedies = answers.slice(0, SHOWN_ANSWERS).map((answer) => moveButton(study, answer));
    const answered = remedies.length
      ? html('p', { class: 'steps' }, 'Answers:', ...remedies)
      : muted('No answer found.');
    return html('li', { class: 'danger' }, sentence, imagined(study, line), answered);
  });
  return section('Dangers', entries.length ? html('ul', {}, ...entries) : muted('None.'));
}

/** @type {Finding} */
export function threats(insight) {
  const hits = insight.threats
    .slice(0, SHOWN_THREATS)
    .map(({ cell, mass, side, by }) => `${capitalise(side)}’s ${mass} on ${cell} can be taken from ${listed(by)}.`);
  return (
    hits.length > 0 && section('Towers that can be taken', html('ul', {}, ...hits.map((hit) => html('li', {}, hit))))
  );
}

/** @type {Finding} */
export function ratings({ ratings: rated, drawn }, study) {
  const greatest = Math.max(1, ...rated.map(({ rating }) => Math.abs(rating)));
  const rows = rated.flatMap(({ rating, probability, terms }, index) => {
    const ply = drawn.ratings[index];
    const title = Object.entries(terms)
      .map(([term, share]) => `${capitalise(term)}: ${signed(share)}`)
      .join('\n');
    const bar = html('span', {
      class: `rating op-${ply.letter}${(probability ?? rating) < 0 ? ' negative' : ''}`,
      title,
    });
    bar.style.setProperty('--share', String(probability ?? Math.abs(rating) / greatest));
    const figure = probability === undefined ? signed(rating) : `${Math.round(100 * probability)}%`;
    const name = html('span', { class: 'muted' }, OPERATIONS[ply.letter]);
    return [name, moveButton(study, ply), bar, html('span', { title }, figure)];
  });
  const legend =
    rated[0]?.probability === undefined
      ? 'What each move promises before any search, in units of mass.'
      : 'How likely each move is to be the best, judged before any search.';
  return (
    rows.length > 0 && section('The best of each operation', html('div', { class: 'ratings' }, ...rows), key(legend))
  );
}

/** @param {Reason[]} reasons */
export function sentences(reasons) {
  const items = reasons.map(({ favours, sentence }) => html('li', { class: favours ? 'for' : 'against' }, sentence));
  return html('ul', {}, ...items);
}

/**
 * @param {string} title
 * @param {Ply} ply
 * @param {Reason[]} reasons
 */
export function reasonList(title, ply, reasons) {
  const heading = html('h3', {}, title, moveText(ply));
  return reasons.length > 0 && html('section', { class: 'section reasons' }, heading, sentences(reasons));
}
