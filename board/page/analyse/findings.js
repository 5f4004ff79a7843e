// The sections of the insight pane.

/** @import { Child } from '../lib/dom.js' */
/** @import { Comparison, Insight, Ply, Reason } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { paintMoves } from '../board/arrows.js';
import { drawDiagram } from '../board/diagram.js';
import { button, html, muted, section } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { PLANS } from '../lib/plan-view.js';
import { OPERATIONS, capitalise, chancesText, listed, plural } from '../lib/text.js';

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
 * @param {() => unknown} act by default, it is played
 */
export function moveButton(study, ply, act = () => study.play(ply.move)) {
  const { board } = study.stage;
  const [show, hide] = [() => board.paint('route', paintMoves([ply], 'draft')), () => board.paint('route')];
  const onclick = () => {
    study.stage.reveal();
    return act();
  };
  const events = { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide, onclick };
  return html('button', { type: 'button', class: 'move', ...events }, moveText(ply));
}

/**
 * Moves that a click acts out, up to that move, without adding them to the game.
 * @param {Study} study
 * @param {Ply[]} plies
 * @param {string} [from] the position before them, if not the one on the board
 */
function imagined(study, plies, from) {
  const act = (/** @type {number} */ last) => study.stage.board.demonstrate(plies.slice(0, last + 1), from);
  const moves = plies.slice(0, SHOWN_STEPS).map((ply, index) => moveButton(study, ply, () => act(index)));
  return html('p', { class: 'steps' }, ...moves, plies.length > SHOWN_STEPS && '…');
}

/**
 * A line with a button that plays all of it out.
 * @param {Study} study
 * @param {Ply[]} plies
 * @param {string} label
 * @param {string} [from] the position before them, if not the one on the board
 */
function playOut(study, plies, label, from) {
  const act = () => {
    study.stage.reveal();
    return study.stage.board.demonstrate(plies, from);
  };
  return plies.length > 0 && button(label, act, { icon: 'play', look: 'quiet' });
}

/** @type {Finding} */
export function plan({ plan: advised, drawn: { global, local } }, study) {
  if (!advised || !global) return null;
  const last = global.line.at(-1);
  const words = html(
    'div',
    {},
    html('strong', {}, last ? capitalise(global.kind) : 'No plan'),
    html('p', {}, global.sentence),
    advised.local && html('p', {}, html('strong', {}, `Now ${local[0].move}: `), advised.local.reason),
    imagined(study, last ? global.line : local),
    playOut(study, global.line, 'Play the plan out'),
  );
  const aim = last && drawDiagram(last.fen, 'The position that the plan aims at', last);
  return section('Plan', html('div', { class: 'plan chosen' }, words, aim));
}

/** @type {Finding} */
export function otherPlans({ drawn: { global, plans } }, study) {
  const others = plans.filter(({ kind }) => kind !== global?.kind || !global.line.length);
  const cards = others.map(({ kind, sentence, cost, line, refutation }) => {
    const price = cost === null ? null : html('b', {}, cost ? `costs about ${plural(cost, 'point')}` : 'costs nothing');
    return html(
      'div',
      { class: 'plan', title: PLANS[kind] },
      html('p', { class: 'row' }, html('strong', {}, capitalise(kind)), price),
      html('small', {}, sentence),
      playOut(study, line, 'Play it out'),
      playOut(study, refutation, 'Show the refutation'),
    );
  });
  const legend = key('A cost is in points of the mover’s chances, against the best line.');
  return cards.length > 0 && section('Other plans', html('div', { class: 'plans' }, ...cards), legend);
}

/** @type {Finding} */
export function dangers({ drawn }, study) {
  const entries = drawn.dangers.slice(0, SHOWN_DANGERS).map(({ sentence, line, answers }) => {
    const remedies = answers.slice(0, SHOWN_ANSWERS).map((answer) => moveButton(study, answer));
    const answered = remedies.length
      ? html('p', { class: 'steps' }, 'Answers:', ...remedies)
      : muted('The best line does not prevent it, or a move like it.');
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
  const rows = rated.flatMap(({ probability }, index) => {
    const ply = drawn.ratings[index];
    const bar = html('span', { class: `rating op-${ply.letter}` });
    bar.style.setProperty('--share', String(probability));
    const percent = probability < 0.005 ? '<1%' : `${Math.round(100 * probability)}%`;
    return [
      html('span', { class: 'muted' }, OPERATIONS[ply.letter]),
      moveButton(study, ply),
      bar,
      html('span', {}, percent),
    ];
  });
  const legend = key('How likely each move is to be the best, judged before any search.');
  return rows.length > 0 && section('The best of each operation', html('div', { class: 'ratings' }, ...rows), legend);
}

/**
 * A move and the best one, each with its score and line, and what tells them apart.
 * @param {Comparison} compared
 * @param {Study} study
 * @param {string} before the position in which they are played
 */
export function comparison({ lines, better, reasons }, study, before) {
  const [played, best] = [lines[0].plies[0], lines[lines.length - 1].plies[0]];
  const verdict = better ? `${better.move} is better.` : `${played.move} is about as good as ${best.move}.`;
  const rows = lines.map((line) =>
    html('div', { class: 'compared' }, html('b', {}, chancesText(line)), imagined(study, line.plies, before)),
  );
  return html(
    'div',
    { class: 'comparison', role: 'status' },
    html('p', {}, html('strong', {}, lines.length > 1 ? verdict : `${played.move} is the engine’s choice.`)),
    ...rows,
    key('The chances are White’s.'),
    sentences(reasons, study, before),
  );
}

/**
 * @param {Reason[]} reasons
 * @param {Study} study
 * @param {string} before the position in which their move is played
 */
function sentences(reasons, study, before) {
  const items = reasons.map(({ favours, sentence, line }) =>
    html('li', { class: favours ? 'for' : 'against' }, sentence, playOut(study, line, 'Show', before)),
  );
  return html('ul', {}, ...items);
}

/**
 * @param {string} title
 * @param {{ply: Ply, before: string, reasons: Reason[]}} move with the position in which it is played
 * @param {Study} study
 * @param {Child} [more]
 */
export function reasonList(title, { ply, before, reasons }, study, more) {
  const heading = html('h3', {}, title, moveText(ply));
  const list = sentences(reasons, study, before);
  return reasons.length > 0 && html('section', { class: 'section reasons' }, heading, list, more);
}
