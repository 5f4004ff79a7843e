// The pane that says what the engine sees: reasons, plans, dangers and the operations' ratings.

/** @import { Insight, Ply } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { Latest, ask } from '../lib/connection.js';
import { button, fill, html, muted } from '../lib/dom.js';
import { comparison, dangers, otherPlans, plan, ratings, reasonList, threats } from './findings.js';
import { Overlays } from './overlays.js';

/** While the best move stands, the pane is renewed at every tenfold of these nodes. */
const FIRST_NODES = 100_000;

export class InsightPane {
  #played = html('div');
  #best = html('div');
  #findings = html('div');
  /** @type {AbortSignal | null} */
  #visit = null;
  #hasExplained = false;
  /** How far the live lines have come. When that changes, so has the opinion that this pane shows. */
  #progress = '';
  /** @type {string | null} */
  #surveyed = null;
  #surveys;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.#surveys = new Latest(study.signal);
    this.overlays = new Overlays(study.stage.board, () => this.refresh());
    const parts = [this.overlays.element, this.#best, this.#played, this.#findings];
    this.element = html('div', { class: 'scroll insight' }, ...parts);
  }

  clear() {
    this.#visit = null;
    [this.#progress, this.#surveyed] = ['', null];
    this.#hasExplained = false;
    this.#surveys.renew();
    for (const part of [this.#played, this.#best, this.#findings]) fill(part);
    this.overlays.show(null);
  }

  /** @param {AbortSignal} signal live while the study stays on its position */
  follow(signal) {
    this.#visit = signal;
    this.refresh();
  }

  /**
   * @param {Ply} ply the engine's choice so far
   * @param {number} nodes that it has searched
   */
  suggest(ply, nodes) {
    this.#progress = `${ply.move} ${Math.floor(Math.log10(Math.max(nodes, FIRST_NODES)))}`;
    this.refresh();
  }

  /** Asks for what is in view and not yet known. Reasons cost a search each, so a closed pane asks for none. */
  refresh() {
    const [signal, isOpen, { tree, node }] = [this.#visit, this.element.isConnected, this.study];
    if (!signal) return;
    if ((isOpen || this.overlays.anyIsOn) && this.#surveyed !== this.#progress) {
      this.#surveyed = this.#progress;
      this.#survey(this.#surveys.renew());
    }
    if (isOpen && node.parent && !this.#hasExplained) {
      this.#hasExplained = true;
      const played = { ply: node.ply, before: node.parent.ply.fen };
      ask('explain', { ...tree.place(node.parent), move: node.ply.move }, signal).then((reasons) =>
        fill(this.#played, reasonList('Just played', { ...played, reasons }, this.study, this.#whyNot(signal))),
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
    const { best, reasons } = insight.drawn;
    fill(this.#best, best && reasonList('Best move', { ply: best, before: insight.fen, reasons }, this.study));
    const sections = [plan, dangers, otherPlans, threats, ratings].map((draw) => draw(insight, this.study));
    fill(this.#findings, ...sections);
  }
}
