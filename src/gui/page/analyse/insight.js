// The pane that says what the engine sees: reasons, the plan, threats and the operations' ratings.

/** @import { Insight, Reason } from '../lib/types.js' */
/** @import { Study } from './analyse.js' */
import { sketchMove } from '../board/arrows.js';
import { Latest, ask } from '../lib/connection.js';
import { fill, html, section } from '../lib/dom.js';
import { toggle } from '../lib/fields.js';
import { moveText } from '../lib/move-text.js';
import { OPERATIONS, capitalise, marked, signed } from '../lib/notation.js';
import { planView } from '../lib/plan-view.js';
import { recall, remember } from '../lib/storage.js';
import { paintExtrema, paintField, paintPlan, paintThreats } from './overlays.js';

const OVERLAYS = { field: 'Force field', threats: 'Threats', plan: 'Plan' };
const SHOWN_THREATS = 6;
const SHOWN_DANGERS = 3;

export class InsightPane {
  /** @type {Insight | null} */
  #insight = null;
  /** @type {Record<string, boolean>} */
  #overlays = recall('overlays', {});
  #played = html('div');
  #best = html('div');
  #findings = html('div');
  /** @type {AbortSignal | null} */
  #visit = null;
  #asked = new Set();
  #suggested = '';
  #explained = '';
  #explanations;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.#explanations = new Latest(study.signal);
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
    this.#insight = this.#visit = null;
    this.#suggested = this.#explained = '';
    this.#asked.clear();
    this.#explanations.renew();
    for (const part of [this.#played, this.#best, this.#findings]) fill(part);
    this.#paint();
  }

  /** @param {AbortSignal} signal live while the study stays on its position */
  follow(signal) {
    this.#visit = signal;
    this.refresh();
  }

  /** @param {string} move the engine's choice so far */
  suggest(move) {
    this.#suggested = move;
    this.refresh();
  }

  /** Asks for what is in view and not yet known. Reasons cost a search each, so a closed pane asks for none. */
  refresh() {
    const [signal, best, isOpen] = [this.#visit, this.#suggested, this.element.isConnected];
    if (!signal) return;
    const { tree, node } = this.study;
    /** @type {(key: string) => boolean} */
    const isNew = (key) => !this.#asked.has(key) && Boolean(this.#asked.add(key));
    if ((isOpen || Object.values(this.#overlays).includes(true)) && isNew('insight')) this.#survey(signal);
    if (isOpen && node.parent && isNew('played')) {
      ask('explain', { ...tree.place(node.parent), move: node.ply.move }, signal).then((reasons) =>
        fill(this.#played, reasonList('Just played', node.ply.move, reasons)),
      );
    }
    if (isOpen && best && best !== this.#explained) {
      this.#explained = best;
      ask('explain', { ...this.study.place, move: best }, this.#explanations.renew()).then((reasons) =>
        fill(this.#best, reasonList('Best move', best, reasons)),
      );
    }
  }

  /** @param {AbortSignal} signal */
  async #survey(signal) {
    /** @type {Insight} */
    const insight = (this.#insight = await ask('insight', this.study.place, signal));
    this.#paint();
    fill(this.#findings, section('Plan', planView(insight.plan, true)), this.#threats(insight), this.#ratings(insight));
  }

  #paint() {
    const [{ board }, insight, { field, threats, plan }] = [this.study.stage, this.#insight, this.#overlays];
    const signs = [threats && paintThreats, plan && paintPlan, field && paintExtrema];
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
    const hits = threats
      .slice(0, SHOWN_THREATS)
      .map(({ cell, mass, side, by }) =>
        html('li', {}, `${capitalise(side)}’s ${mass} on ${cell} can be taken from ${by.join(', ')}.`),
      );
    const worst = dangers.slice(0, SHOWN_DANGERS).map(({ move, drop, answers }) => {
      const remedies = answers.slice(0, 2).map((answer) => this.#move(answer, true));
      return html(
        'li',
        {},
        this.#move(move, false),
        `would cost ${signed(drop).slice(1)}.`,
        remedies.length > 0 && ' Answers:',
        ...remedies,
      );
    });
    return section(
      'Threats',
      hits.length + worst.length ? html('ul', {}, ...hits, ...worst) : html('p', { class: 'muted' }, 'None.'),
    );
  }

  /** @param {Insight} insight */
  #ratings({ ratings }) {
    const greatest = Math.max(1, ...ratings.map(({ rating }) => Math.abs(rating)));
    const rows = ratings.flatMap(({ move, rating, terms }) => {
      const title = Object.entries(terms)
        .map(([term, share]) => `${term}: ${share}`)
        .join('\n');
      const bar = html('span', { class: `rating op-${move[0]}${rating < 0 ? ' negative' : ''}`, title });
      bar.style.setProperty('--share', String(Math.abs(rating) / greatest));
      return [
        html('span', { class: 'muted' }, OPERATIONS[move[0]]),
        this.#move(move, true),
        bar,
        html('span', { title }, String(rating)),
      ];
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
  const sentences = reasons.map(({ favours, sentence }) =>
    html('li', { class: favours ? 'for' : 'against' }, sentence),
  );
  return (
    sentences.length > 0 &&
    html('section', { class: 'section reasons' }, html('h3', {}, title, moveText(move)), html('ul', {}, ...sentences))
  );
}
