// The analysis board: a tree of moves, and the panes that follow its current position.

/** @import { Mode, Ply, Result } from '../lib/types.js' */
/** @import { TreeNode } from './tree.js' */
import { Stage } from '../board/stage.js';
import { Latest, ask, reasonOf } from '../lib/connection.js';
import { fill, html } from '../lib/dom.js';
import { segments } from '../lib/fields.js';
import { capitalise, readFen } from '../lib/notation.js';
import { recall, remember } from '../lib/storage.js';
import { toast } from '../lib/toast.js';
import { InsightPane } from './insight.js';
import { Lines } from './lines.js';
import { MovesPane } from './moves.js';
import { ReviewPane } from './review.js';
import { steppingKeys, toolbar } from './toolbar.js';
import { Tree } from './tree.js';

const START = { variant: 'standard', position: 'startpos' };
const PANES = { moves: 'Moves', insight: 'Insight', review: 'Review' };

/** @type {Mode} */
export async function mount(rest, signal) {
  const { variant = START.variant, position, review, ...tags } = Object.fromEntries(new URLSearchParams(rest));
  // From here on the browser's storage holds the work, so a reload must not read the link again.
  history.replaceState(null, '', '#/analyse');
  try {
    if (position) {
      const tree = Tree.ofReplay(await ask('replay', { variant, position }, signal), Object.entries(tags));
      const study = new Study(tree, tree.end(), review ? 'review' : 'moves', signal);
      return review ? study.panes.review.start() : undefined;
    }
  } catch (error) {
    toast(reasonOf(error));
  }
  const record = recall('study', null);
  const tree = record ? new Tree(record) : Tree.ofReplay(await ask('replay', START, signal));
  new Study(tree, tree.nodes()[recall('study-move', -1)] ?? tree.root, 'moves', signal);
}

export class Study {
  #pane = html('div', { class: 'pane' });

  /**
   * @param {Tree} tree
   * @param {TreeNode} node
   * @param {string} pane
   * @param {AbortSignal} signal
   */
  constructor(tree, node, pane, signal) {
    this.tree = tree;
    this.node = node;
    this.signal = signal;
    this.visits = new Latest(signal);
    this.stage = new Stage('analyse', signal);
    this.lines = new Lines(this);
    this.panes = { moves: new MovesPane(this), insight: new InsightPane(this), review: new ReviewPane(this) };
    const open = (/** @type {string} */ name) => {
      fill(this.#pane, this.panes[/** @type {keyof PANES} */ (name)].element);
      this.panes.moves.show();
      this.panes.insight.refresh();
    };
    const tabs = html('div', { class: 'tabs' }, segments('View', PANES, pane, open));
    fill(this.stage.panel, this.lines.element, tabs, this.#pane, toolbar(this));
    Object.assign(this.stage.keys, steppingKeys(this));
    open(pane);
    this.load(tree, node);
  }

  get place() {
    return this.tree.place(this.node);
  }

  /**
   * @param {Tree} tree
   * @param {TreeNode} node
   */
  load(tree, node = tree.end()) {
    this.tree = tree;
    this.stage.variant = tree.variant;
    this.panes.review.reset();
    this.go(node);
    this.edited();
  }

  /** Saves and shows a change to the tree. */
  edited() {
    if (!remember('study', this.tree.record())) toast('The browser cannot store this analysis. Export it to keep it.');
    this.#moved();
  }

  /** @param {Ply[]} plies from the current position */
  follow(plies) {
    this.go(this.node.addLine(plies));
    this.edited();
  }

  /** @param {string} move */
  async play(move) {
    this.follow([await ask('describe', { variant: this.tree.variant, position: this.node.ply.fen, move }, this.visit)]);
  }

  /** Lets go of the board, and stops asking about its position. */
  leave() {
    this.visit = this.visits.renew();
    this.stage.builder.end();
    this.lines.clear();
    this.panes.insight.clear();
    return this.visit;
  }

  /** @param {TreeNode | null | undefined} node */
  async go(node) {
    if (!node) return;
    const [{ board, builder, prompt }, from, signal] = [this.stage, this.node, this.leave()];
    const { fen } = node.ply;
    this.node = node;
    this.#moved();
    board.show(node.parent === from ? from.ply.fen : fen, node.ply);
    const shown = node.parent === from && board.play(from.ply.fen, node.ply);

    /** @type {Result | null} */
    const result = await ask('result', this.place, signal);
    prompt.say(result ? `${result.text}.` : `${capitalise(readFen(fen).turn)} to move.`);
    this.lines.follow(result);
    this.panes.insight.follow(signal);
    await shown;
    if (!signal.aborted) await builder.begin({ variant: this.tree.variant, position: fen }, (move) => this.play(move));
  }

  #moved() {
    remember('study-move', this.tree.nodes().indexOf(this.node));
    this.panes.moves.show();
    this.panes.review.show();
  }
}
