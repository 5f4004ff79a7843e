// The pane that reviews the main line: a graph of the chances, and the moves that went wrong.

/** @import { Review, Side } from '../lib/types.js' */
/** @import { Study } from './study.js' */
/** @import { TreeNode } from './tree.js' */
import { drawMove } from '../board/arrows.js';
import { Latest, ask } from '../lib/connection.js';
import { button, html, muted, patch } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { SIDES, capitalise, moveNumber } from '../lib/text.js';
import { drawGraph } from './graph.js';
import { Retry } from './retry.js';
import { FAULTS, GLYPHS, faultOf } from './verdicts.js';

/** How much of the better line is kept. */
const BETTER_PLIES = 6;

export class ReviewPane {
  element = html('div', { class: 'scroll section review' });
  /** @type {TreeNode | null} the fault that the board shows beside the better move */
  shownFault = null;
  #running = false;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.reviews = new Latest(study.signal);
  }

  reset() {
    this.reviews.renew();
    this.#running = false;
  }

  async start() {
    const { tree } = this.study;
    const line = tree.root.sequel();
    if (line.length === 0) return;
    this.#running = true;
    this.show();
    /** @param {Review & {index: number}} judgement */
    const keep = ({ index, score, chances, verdict, comment, reason, best }) => {
      const better = verdict in FAULTS ? best.slice(0, BETTER_PLIES) : [];
      line[index].review = { score, chances, verdict, comment, reason, best: better };
      this.study.save();
    };
    const opening = Number(/^\d{1,4}$/.exec(new Map(tree.tags).get('OpeningPlies') ?? '') ?? 0);
    try {
      await ask('review', { ...tree.place(tree.end()), opening }, this.reviews.renew(), keep);
    } finally {
      this.#running = false;
      this.show();
    }
  }

  show() {
    const { tree, node } = this.study;
    const line = tree.root.sequel();
    const judged = line.filter(({ review }) => review).length;
    const start = button('Review the game', () => this.start(), {
      icon: 'chart',
      look: 'primary',
      disabled: !line.length,
    });
    const progress = html('progress', { max: line.length, value: judged, 'aria-label': 'Moves reviewed' });
    const faults = line.filter(faultOf);
    const retries = this.#running ? [] : SIDES.map((side) => this.#retryButton(side, faults));
    patch(
      this.element,
      judged > 0 && drawGraph(line, this.shownFault ?? node, (chosen) => this.#visit(chosen)),
      judged > 0 && html('p', { class: 'key' }, 'White’s winning chances after each move, from 0% to 100%.'),
      !judged && muted('The engine goes through the main line, and marks the moves that gave something away.'),
      this.#running ? progress : !tree.isReviewed() && start,
      judged > 0 && tally(faults),
      html('div', { class: 'row wrap' }, ...retries),
      ...faults.map((fault) => this.#entry(fault)),
    );
  }

  /**
   * Draws a fault and the better move on the position before them, and says why.
   * @param {TreeNode} fault
   */
  explain(fault) {
    const { stage } = this.study;
    const { best = [], verdict = '', reason } = fault.review ?? {};
    if (best.length === 0) return;
    stage.board.paint('advice', (at) => [...drawMove(at, fault.ply, 'mistaken'), ...drawMove(at, best[0], 'best')]);
    const follow = () =>
      button('Follow the better line', () => this.study.follow(best), { icon: 'last', look: 'bare' });
    const status = `${capitalise(verdict)}: ${fault.ply.move} (red). Better is ${best[0].move} (green).`;
    stage.prompt.say(status, reason || best[0].words, () => [follow()]);
  }

  /** @param {TreeNode} node */
  #visit(node) {
    if (!faultOf(node)) return this.study.go(node);
    this.study.stage.frame.scrollIntoView({ block: 'nearest' });
    return this.study.go(node.parent, node);
  }

  /**
   * @param {Side} side
   * @param {TreeNode[]} faults
   */
  #retryButton(side, faults) {
    const own = faults.filter(({ ply }) => ply.side === side);
    const retry = () => new Retry(this.study, own);
    return own.length > 0 && button(`Retry ${capitalise(side)}’s mistakes`, retry, { icon: 'again' });
  }

  /** @param {TreeNode} node */
  #entry(node) {
    const glyph = faultOf(node)?.glyph ?? 0;
    const isCurrent = node === (this.shownFault ?? this.study.node);
    return html(
      'button',
      {
        type: 'button',
        class: 'move fault-entry',
        'aria-current': isCurrent && 'step',
        onclick: () => this.#visit(node),
      },
      html('small', {}, moveNumber(node.ply, true)),
      moveText(node.ply),
      html('b', { class: `glyph-${glyph}` }, GLYPHS[glyph]),
      muted(node.review?.comment),
    );
  }
}

/** @param {TreeNode[]} faults */
function tally(faults) {
  const rows = Object.entries(FAULTS).map(([verdict, { glyph, plural }]) => {
    const count = (/** @type {Side} */ side) =>
      faults.filter(({ review, ply }) => review?.verdict === verdict && ply.side === side).length;
    const name = html('th', { class: `glyph-${glyph}` }, `${plural} ${GLYPHS[glyph]}`);
    return html('tr', {}, name, ...SIDES.map((side) => html('td', {}, String(count(side)))));
  });
  const head = html('tr', {}, html('td'), ...SIDES.map((side) => html('th', {}, capitalise(side))));
  return html('table', {}, head, ...rows);
}
