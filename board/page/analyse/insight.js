// The pane that says what the engine sees: reasons, plans, dangers and the operations' ratings.

/** @import { Insight, Ply } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { Latest, ask } from '../lib/connection.js';
import { button, fill, html, muted } from '../lib/dom.js';
import { comparison, dangers, plans, ratings, reasonList, threats } from './findings.js';
import { Overlays } from './overlays.js';

export class InsightPane {
  #played = html('div');
  #best = html('div');
  #findings = html('div');
  /** @type {AbortSignal | null} */
  #visit = null;
  #asked = new Set();
  /** @type {Ply | null} */
  #suggested = null;
  #explained = '';
  #explanations;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.#explanations = new Latest(study.signal);
    this.overlays = new Overlays(study.stage.board, () => this.refresh());
    const parts = [this.overlays.element, this.#best, this.#played, this.#findings];
    this.element = html('div', { class: 'scroll insight' }, ...parts);
  }

  clear() {
    this.#visit = null;
    [this.#suggested, this.#explained] = [null, ''];
    this.#asked.clear();
    this.#explanations.renew();
    for (const part of [this.#played, this.#best, this.#findings]) fill(part);
    this.overlays.show(null);
  }

  /** @param {AbortSignal} signal live while the study stays on its position */
  follow(signal) {
    this.#visit = signal;
    this.refresh();
  }

  /** @param {Ply} ply the engine's choice so far */
  suggest(ply) {
    this.#suggested = ply;
    this.refresh();
  }

  /** Asks for what is in view and not yet known. Reasons cost a search each, so a closed pane asks for none. */
  refresh() {
    const [signal, best, isOpen] = [this.#visit, this.#suggested, this.element.isConnected];
    if (!signal) return;
    const { tree, node } = this.study;
    /** @type {(key: string) => boolean} */
    const isNew = (key) => !this.#asked.has(key) && Boolean(this.#asked.add(key));
    if ((isOpen || this.overlays.anyIsOn) && isNew('insight')) this.#survey(signal);
    if (isOpen && node.parent && isNew('played')) {
      ask('explain', { ...tree.place(node.parent), move: node.ply.move }, signal).then((reasons) =>
        fill(this.#played, reasonList('Just played', node.ply, reasons, this.#whyNot(signal))),
      );
    }
    if (isOpen && best && best.move !== this.#explained) {
      this.#explained = best.move;
      ask('explain', { ...this.study.place, move: best.move }, this.#explanations.renew()).then((reasons) =>
        fill(this.#best, reasonList('Best move', best, reasons)),
      );
    }
  }

  /**
   * A button that compares the move just played with the best.
   * @param {AbortSignal} signal
   */
  #whyNot(signal) {
    const { tree, node } = this.study;
    const before = node.parent ?? tree.root;
    const answer = html('div');
    const compare = async () => {
      fill(answer, muted('Searching both…'));
      const compared = await ask('compare', { ...tree.place(before), move: node.ply.move }, signal);
      fill(answer, comparison(compared, this.study, before.ply.fen));
    };
    return html('div', {}, button('Why not this move?', compare, { icon: 'search' }), answer);
  }

  /** @param {AbortSignal} signal */
  async #survey(signal) {
    /** @type {Insight} */
    const insight = await ask('insight', this.study.place, signal);
    this.overlays.show(insight);
    const sections = [plans, dangers, threats, ratings].map((draw) => draw(insight, this.study));
    fill(this.#findings, ...sections);
  }
}
