// The pane that reviews the main line: the moves that decided the game, a graph of the chances, and the other errors.

/** @import { Stage } from '../board/stage.js' */
/** @import { Ply, Side } from '../lib/types.js' */
/** @import { Tree, TreeNode } from './tree.js' */
import { drawMove } from '../board/arrows.js';
import { Latest } from '../lib/connection.js';
import { button, html, muted, patch } from '../lib/dom.js';
import { select } from '../lib/fields.js';
import { SIDES, capitalise, opponent, plural } from '../lib/text.js';
import { TOP_LEVEL } from '../play/seats.js';
import { keepMistake } from '../puzzles/mistakes.js';
import { drawGraph } from './graph.js';
import { drawFault, faultHeading, lossInWords, momentCard } from './moments.js';
import { isInterrupted, isReviewed, levelOf, reviewMainLine } from './reviewing.js';
import { FAULTS, GLYPHS, faultOf } from './verdicts.js';

/**
 * @typedef {object} Viewer the board that a review is shown on
 * @property {Tree} tree
 * @property {TreeNode} node
 * @property {Stage} stage
 * @property {AbortSignal} signal
 * @property {boolean} [isLent]
 * @property {(node: TreeNode | null, fault?: TreeNode | null) => unknown} go
 * @property {(plies: Ply[]) => unknown} follow
 * @property {() => unknown} save
 * @property {(faults: TreeNode[]) => unknown} [retry]
 */

export class ReviewPane {
  element = html('div', { class: 'scroll section review' });
  /** @type {TreeNode | null} the fault that the board shows beside the better move */
  shownFault = null;
  /** @type {{share: number, isResumed: boolean} | null} */
  #running = null;
  /** How many of the player's errors have just become puzzles. */
  #puzzles = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.reviews = new Latest(viewer.signal);
  }

  get #moments() {
    return this.viewer.tree.root.sequel().filter(({ review }) => review?.moment);
  }

  reset() {
    this.reviews.renew();
    [this.#running, this.#puzzles] = [null, 0];
  }

  /** Shows the first deciding moment, as soon as there is a review. */
  open() {
    return isReviewed(this.viewer.tree) ? this.#visit(this.#moments[0]) : this.start();
  }

  /** @param {number | null} level in place of the players' own */
  async start(level = null) {
    const { viewer } = this;
    const { tree, node } = viewer;
    if (tree.root.children.length === 0) return;
    const running = (this.#running = { share: 0, isResumed: isInterrupted(tree) });
    this.show();
    // On a phone the pane lies below the first screen.
    this.element.scrollIntoView({ block: 'nearest' });
    try {
      await reviewMainLine(tree, level, this.reviews.renew(), (share) => {
        running.share = share;
        viewer.save();
      });
      this.#puzzles = keepPuzzles(tree);
      viewer.save();
    } finally {
      this.#running = null;
      this.show();
    }
    // Someone who has gone on to other things meanwhile keeps the board.
    if (viewer.node === node && !viewer.isLent && this.element.isConnected) this.#visit(this.#moments[0]);
  }

  show() {
    const line = this.viewer.tree.root.sequel();
    if (this.#running) patch(this.element, ...progress(this.#running), this.#graph(line));
    else patch(this.element, ...(isReviewed(this.viewer.tree) ? this.#findings(line) : this.#invitation(line)));
  }

  /**
   * Draws a fault, what it loses and the better move on the position before them, and says why.
   * @param {TreeNode} fault
   */
  explain(fault) {
    const { stage } = this.viewer;
    const { best = [], verdict = '', reason, loss } = fault.review ?? {};
    if (best.length === 0) return;
    stage.board.paint('advice', (at) => [...drawFault(at, fault), ...drawMove(at, best[0], 'best')]);
    const moments = this.#moments;
    const next = moments.includes(fault) && moments[moments.indexOf(fault) + 1];
    const refute = () => stage.board.demonstrate([fault.ply, ...(loss?.plies ?? [])]);
    const status = `${capitalise(verdict)}: ${fault.ply.move} (red). Better is ${best[0].move} (green).`;
    stage.prompt.say(status, lossInWords(fault) || reason, () => [
      loss && button('Show the refutation', refute, { icon: 'play', look: 'bare' }),
      button('Follow the better line', () => this.viewer.follow(best), { icon: 'last', look: 'bare' }),
      next && button('Next deciding moment', () => this.#visit(next), { icon: 'next', look: 'bare' }),
    ]);
  }

  /** @param {TreeNode[]} line of which not every move has been judged */
  #invitation(line) {
    const isBegun = line.some(({ review }) => review);
    const options = /** @type {const} */ ({ icon: 'chart', look: 'primary', disabled: !line.length });
    return [
      muted(
        isBegun
          ? 'The review of this line is not finished.'
          : 'The engine goes through the main line, and finds the moves that decided the game.',
      ),
      button(isBegun ? 'Go on with the review' : 'Review the game', () => this.start(), options),
    ];
  }

  /** @param {TreeNode[]} line */
  #findings(line) {
    const { tree, stage } = this.viewer;
    const [faults, moments] = [line.filter(faultOf), this.#moments];
    const others = faults.filter((fault) => !moments.includes(fault));
    const puzzles = html('a', { href: '#/puzzles' }, 'Puzzles');
    return [
      levelOf(tree) && html('h3', {}, 'What decided the game'),
      levelOf(tree) && moments.length === 0 && muted('No single move did.'),
      ...moments.map((moment) => this.#entry(moment, 'moment', ...momentCard(moment, stage))),
      html('h3', {}, 'White’s winning chances'),
      this.#graph(line),
      this.#levelChoice(),
      tally(faults, tree),
      html('div', { class: 'row wrap' }, ...SIDES.map((side) => this.#retryButton(side, faults))),
      this.#puzzles > 0 && muted(`You will find ${plural(this.#puzzles, 'mistake')} of yours in `, puzzles, '.'),
      moments.length > 0 && others.length > 0 && html('h3', {}, 'The other errors'),
      ...others.map((fault) => this.#entry(fault, 'fault-entry', ...faultHeading(fault), muted(fault.review?.comment))),
    ];
  }

  /** @param {TreeNode[]} line */
  #graph(line) {
    const current = this.shownFault ?? this.viewer.node;
    return line.some(({ review }) => review) && drawGraph(line, current, (chosen) => this.#visit(chosen));
  }

  #levelChoice() {
    const { level = TOP_LEVEL, isEstimated = false } = levelOf(this.viewer.tree) ?? {};
    /** @type {[string, string][]} */
    const levels = Array.from({ length: TOP_LEVEL }, (_, index) => [String(index + 1), `level ${index + 1}`]);
    const menu = select('Level of the review', levels, String(level), (chosen) => this.start(Number(chosen)));
    return html('label', {}, 'For players of', menu, isEstimated && html('small', {}, 'estimated from the moves'));
  }

  /** @param {TreeNode | undefined} node */
  #visit(node) {
    if (!node) return;
    if (!faultOf(node)) return this.viewer.go(node);
    this.viewer.stage.reveal();
    return this.viewer.go(node.parent, node);
  }

  /**
   * @param {Side} side
   * @param {TreeNode[]} faults
   */
  #retryButton(side, faults) {
    const own = faults.filter(({ ply }) => ply.side === side);
    const label = `Retry ${capitalise(side)}’s mistakes`;
    return own.length > 0 && this.viewer.retry && button(label, () => this.viewer.retry?.(own), { icon: 'again' });
  }

  /**
   * @param {TreeNode} node
   * @param {string} look
   * @param {Node[]} parts
   */
  #entry(node, look, ...parts) {
    const current = node === (this.shownFault ?? this.viewer.node) && 'step';
    const onclick = () => this.#visit(node);
    return html('button', { type: 'button', class: `move ${look}`, 'aria-current': current, onclick }, ...parts);
  }
}

/** @param {{share: number, isResumed: boolean}} running */
function progress({ share, isResumed }) {
  const doing = isResumed ? 'The review was interrupted, and goes on' : 'Reviewing the game';
  return [
    html('p', {}, `${doing}: ${Math.floor(100 * share)}%`),
    html('progress', { max: 1, value: share, 'aria-label': 'Progress of the review' }),
  ];
}

/**
 * Makes puzzles of the errors that lost a tower or the game, if a person has played it against an engine.
 * @param {Tree} tree
 */
function keepPuzzles(tree) {
  const isEngine = (/** @type {Side} */ side) => /, level \d+$/.test(new Map(tree.tags).get(capitalise(side)) ?? '');
  const own = tree.root.sequel().filter(({ ply }) => !isEngine(ply.side) && isEngine(opponent(ply.side)));
  const kept = own.filter(({ review }) => review?.moment || review?.loss);
  for (const { parent, ply, review } of kept) keepMistake(tree.variant, parent?.ply.fen ?? '', ply, review?.best ?? []);
  return kept.length;
}

/**
 * @param {TreeNode[]} faults
 * @param {Tree} tree
 */
function tally(faults, tree) {
  /** @type {(name: HTMLElement, value: (side: Side) => string) => HTMLElement} */
  const row = (name, value) => html('tr', {}, name, ...SIDES.map((side) => html('td', {}, value(side))));
  const accuracy = (/** @type {Side} */ side) => {
    const percent = Number.parseFloat(new Map(tree.tags).get(`${capitalise(side)}Accuracy`) ?? '');
    return Number.isNaN(percent) ? '–' : `${Math.round(percent)}%`;
  };
  const rows = Object.entries(FAULTS).map(([verdict, { glyph, plural: name }]) =>
    row(html('th', { class: `glyph-${glyph}` }, `${name} ${GLYPHS[glyph]}`), (side) =>
      String(faults.filter(({ review, ply }) => review?.verdict === verdict && ply.side === side).length),
    ),
  );
  const head = html('tr', {}, html('td'), ...SIDES.map((side) => html('th', {}, capitalise(side))));
  return html('table', {}, head, row(html('th', {}, 'Accuracy'), accuracy), ...rows);
}
