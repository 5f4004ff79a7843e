// The pane that reviews the main line: a graph of the chances, and the moves that went wrong.

/** @import { Judgement } from '../lib/types.js' */
/** @import { Study } from './analyse.js' */
/** @import { TreeNode } from './tree.js' */
import { Latest, ask } from '../lib/connection.js';
import { button, fill, html } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { SIDES, capitalise, moveNumber, opponent, readFen } from '../lib/notation.js';
import { drawGraph } from './graph.js';
import { GLYPHS } from './tree-view.js';

/** @type {Record<string, {glyph: number, plural: string}>} the verdicts that are faults, with their PGN glyphs */
const FAULTS = {
  inaccuracy: { glyph: 6, plural: 'Inaccuracies' },
  mistake: { glyph: 2, plural: 'Mistakes' },
  blunder: { glyph: 4, plural: 'Blunders' },
};

/** How much of the better line is added as a variation. */
const BETTER_PLIES = 4;

export class ReviewPane {
  element = html('div', { class: 'scroll section review' });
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
    for (const node of line) node.judgement = null;
    this.#running = true;
    this.show();
    try {
      await ask('review', tree.place(tree.end()), this.reviews.renew(), (/** @type {Judgement} */ judgement) => {
        annotate(line[judgement.index], judgement);
        this.show();
      });
    } finally {
      this.#running = false;
      this.study.edited();
    }
  }

  show() {
    const { tree, node } = this.study;
    const line = tree.root.sequel();
    const judged = line.filter(({ judgement }) => judgement).length;
    const start = button('Review the game', () => this.start(), {
      icon: 'chart',
      look: 'primary',
      disabled: !line.length,
    });
    const progress = html('progress', { max: line.length, value: judged, 'aria-label': 'Moves reviewed' });
    const faulty = line.filter(({ judgement }) => judgement && FAULTS[judgement.verdict]);
    fill(
      this.element,
      judged > 0 && drawGraph(line, node, (chosen) => this.study.go(chosen)),
      !judged &&
        html(
          'p',
          { class: 'muted' },
          'The engine goes through the main line, and marks the moves that gave something away.',
        ),
      this.#running ? progress : (judged < line.length || !judged) && start,
      judged > 0 && tally(faulty),
      ...faulty.map((fault) => this.#entry(fault)),
    );
  }

  /** @param {TreeNode} node */
  #entry(node) {
    const { verdict = '', comment = '' } = node.judgement ?? {};
    const attributes = {
      type: 'button',
      class: 'move fault-entry',
      'aria-current': node === this.study.node && 'step',
    };
    return html(
      'button',
      { ...attributes, onclick: () => this.study.go(node) },
      html('small', {}, moveNumber(node.ply, true)),
      moveText(node.ply.move),
      html('b', { class: `glyph-${FAULTS[verdict].glyph}` }, GLYPHS[FAULTS[verdict].glyph]),
      html('p', { class: 'muted' }, comment),
    );
  }
}

/**
 * @param {TreeNode} node
 * @param {Judgement} judgement
 */
function annotate(node, judgement) {
  node.judgement = judgement;
  const fault = FAULTS[judgement.verdict];
  if (!fault) return;
  if (node.glyphs.length === 0) node.glyphs = [fault.glyph];
  node.comment ||= judgement.comment;
  node.parent?.addLine(judgement.best.slice(0, BETTER_PLIES));
}

/** @param {TreeNode[]} faulty */
function tally(faulty) {
  const rows = Object.entries(FAULTS).map(([verdict, { glyph, plural }]) => {
    const movers = faulty
      .filter(({ judgement }) => judgement?.verdict === verdict)
      .map(({ ply }) => opponent(readFen(ply.fen).turn));
    const counts = SIDES.map((side) => html('td', {}, String(movers.filter((mover) => mover === side).length)));
    return html('tr', {}, html('th', { class: `glyph-${glyph}` }, plural), ...counts);
  });
  return html(
    'table',
    {},
    html('tr', {}, html('td'), ...SIDES.map((side) => html('th', {}, capitalise(side)))),
    ...rows,
  );
}
