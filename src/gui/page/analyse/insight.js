// The pane that says what the engine sees: reasons, the plan, threats and the operations' ratings.

/** @import { Insight, Reason } from '../lib/types.js' */
/** @import { Study } from './analyse.js' */
import { sketchMove } from '../board/arrows.js';
import { ask } from '../lib/connection.js';
import { fill, html, section } from '../lib/dom.js';
import { toggle } from '../lib/fields.js';
import { moveText } from '../lib/move-text.js';
import { OPERATIONS, capitalise, marked, signed } from '../lib/notation.js';
import { planView } from '../lib/plan-view.js';
import { recall, remember } from '../lib/storage.js';
import { paintExtrema, paintField, paintPlan, paintThreats } from './overlays.js';

const OVERLAYS = { field: 'Force field', threats: 'Threats', plan: 'Plan' };
const SHOWN_DANGERS = 3;

export class InsightPane {
  /** @type {Insight | null} */
  #insight = null;
  /** @type {Record<string, boolean>} */
  #overlays = recall('overlays', {});
  #played = html('div');
  #best = html('div');
  #findings = html('div');
  #explained = '';

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    const switches = Object.entries(OVERLAYS).map(([name, label]) =>
      toggle(label, Boolean(this.#overlays[name]), (checked) => {
        remember('overlays', Object.assign(this.#overlays, { [name]: checked }));
        this.#paint();
      }),
    );
    const overlays = html('div', { class: 'section row overlays' }, ...switches);
    this.element = html('div', { class: 'scroll insight' }, overlays, this.#best, this.#played, this.#findings);
  }

  clear() {
    this.#insight = null;
    this.#explained = '';
    for (const part of [this.#played, this.#best, this.#findings]) fill(part);
    this.#paint();
  }

  /** @param {AbortSignal} signal */
  async follow(signal) {
    const { tree, node, place } = this.study;
    /** @type {Insight} */
    const insight = (this.#insight = await ask('insight', place, signal));
    this.#paint();
    fill(this.#findings, insight.plan && section('Plan', planView(insight.plan, true)), this.#threats(insight), this.#ratings(insight));
    if (!node.parent) return;
    const reasons = await ask('explain', { ...tree.place(node.parent), move: node.ply.move }, signal);
    fill(this.#played, reasonList('Just played', node.ply.move, reasons));
  }

  /** @param {string} move the engine's choice so far */
  async explainBest(move) {
    if (move === this.#explained) return;
    this.#explained = move;
    const reasons = await ask('explain', { ...this.study.place, move }, this.study.visit);
    if (move === this.#explained) fill(this.#best, reasonList('Best move', move, reasons));
  }

  #paint() {
    const [{ board }, insight, { field, threats, plan }] = [this.study.stage, this.#insight, this.#overlays];
    const signs = [threats && paintThreats, plan && insight?.plan && paintPlan, field && paintExtrema];
    board.element.classList.toggle('heated', Boolean(field));
    board.paint('heat', insight && field ? paintField(insight) : undefined);
    board.paint('signs', (geometry) => signs.flatMap((paint) => (paint && insight ? paint(insight)(geometry) : [])));
  }

  /**
   * A move that is sketched on the board while the pointer is on it.
   * @param {string} wire
   * @param {boolean} playable
   */
  #move(wire, playable) {
    const { board } = this.study.stage;
    const show = () => board.paint('route', (geometry) => sketchMove(geometry, wire, 'draft'));
    const hide = () => board.paint('route');
    const events = { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
    const onclick = () => playable && this.study.play(wire);
    return html('button', { type: 'button', class: 'move', ...events, onclick }, moveText(marked(wire)));
  }

  /** @param {Insight} insight */
  #threats({ threats, dangers }) {
    const hits = threats.map(({ cell, mass, side, by }) =>
      html('li', {}, `${capitalise(side)}’s ${mass} on ${cell} can be taken from ${by.join(', ')}.`),
    );
    const worst = dangers.slice(0, SHOWN_DANGERS).map(({ move, drop, answers }) => {
      const remedies = answers.slice(0, 2).map((answer) => this.#move(answer, true));
      return html('li', {}, this.#move(move, false), `would cost ${signed(drop).slice(1)}.`, remedies.length > 0 && ' Answers:', ...remedies);
    });
    return section('Threats', hits.length + worst.length ? html('ul', {}, ...hits, ...worst) : html('p', { class: 'muted' }, 'None.'));
  }

  /** @param {Insight} insight */
  #ratings({ ratings }) {
    const greatest = Math.max(1, ...ratings.map(({ rating }) => Math.abs(rating)));
    const rows = ratings.flatMap(({ move, rating, terms }) => {
      const title = Object.entries(terms).map(([term, share]) => `${term}: ${share}`).join('\n');
      const bar = html('span', { class: `rating op-${move[0]}${rating < 0 ? ' negative' : ''}`, title });
      bar.style.setProperty('--share', String(Math.abs(rating) / greatest));
      return [html('span', { class: 'muted' }, OPERATIONS[move[0]]), this.#move(move, true), bar, html('span', { title }, String(rating))];
    });
    return rows.length > 0 && section('The best of each operation', html('div', { class: 'ratings' }, ...rows));
  }
}

/**
 * @param {string} title
 * @param {string} move
 * @param {Reason[]} reasons
 */
function reasonList(title, move, reasons) {
  const sentences = reasons.map(({ favours, sentence }) => html('li', { class: favours ? 'for' : 'against' }, sentence));
  return sentences.length > 0 && html('section', { class: 'section reasons' }, html('h3', {}, title, moveText(move)), html('ul', {}, ...sentences));
}
