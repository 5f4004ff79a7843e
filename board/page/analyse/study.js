// The analysis board: a tree of moves, and the panes that follow its current position.

/** @import { Child } from '../lib/dom.js' */
/** @import { Ply, Result, Stamp } from '../lib/types.js' */
/** @import { TreeNode } from './tree.js' */
import { Stage } from '../board/stage.js';
import { Latest, ask } from '../lib/connection.js';
import { fill, html } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { segments } from '../lib/fields.js';
import { remember } from '../lib/storage.js';
import { capitalise } from '../lib/text.js';
import { toast } from '../lib/toast.js';
import { BookPane } from './book.js';
import { History } from './history.js';
import { InsightPane } from './insight.js';
import { Saver, loadAnalysis, randomId } from './library.js';
import { Lines } from './lines.js';
import { MovesPane } from './moves.js';
import { Preview } from './preview.js';
import { Retry } from './retry.js';
import { ReviewPane } from './review.js';
import { Sketch } from './sketch.js';
import { Title } from './title.js';
import { toolbar } from './toolbar.js';
import { Tree } from './tree.js';

const PANES = { moves: 'Moves', book: 'Book', insight: 'Insight', review: 'Review' };

export class Study {
  tree = new Tree({ variant: '', fen: '', tags: [], comment: '', nodes: [] });
  node = this.tree.root;
  history = new History(this);
  /** Whether the editor or a retry has the board. */
  isLent = false;
  #pane = html('div', { class: 'pane' });
  #saver = this.#newSaver('', null);
  /** What follows `#/analyse/`: a link until the first edit, and from then on the analysis's id. */
  #address = '';

  /**
   * @param {string} pane
   * @param {AbortSignal} signal
   */
  constructor(pane, signal) {
    this.signal = signal;
    this.visits = new Latest(signal);
    this.stage = new Stage('analyse', signal);
    this.title = new Title(this);
    this.sketch = new Sketch(this);
    this.preview = new Preview(this);
    this.lines = new Lines(this);
    this.panes = {
      moves: new MovesPane(this),
      book: new BookPane(this),
      insight: new InsightPane(this),
      review: new ReviewPane(this),
    };
    const open = (/** @type {string} */ name) => {
      fill(this.#pane, this.panes[/** @type {keyof PANES} */ (name)].element);
      this.panes.moves.show();
      this.panes.book.refresh();
      this.panes.insight.refresh();
    };
    const tabs = html('div', { class: 'tabs' }, segments('View', PANES, pane, open));
    fill(this.stage.above, this.title.element);
    fill(this.stage.panel, this.lines.element, tabs, this.#pane);
    fill(this.stage.controls, ...toolbar(this));
    open(pane);
    addEventListener('focus', () => this.#catchUp(), { signal });
  }

  get place() {
    return this.tree.place(this.node);
  }

  /**
   * @param {Tree} tree
   * @param {TreeNode} node
   * @param {{address: string, id?: string, stamp: Stamp | null, flipped: boolean}} source
   */
  open(tree, node, { address, id = randomId(), stamp, flipped }) {
    [this.tree, this.node, this.#address] = [tree, node, address];
    this.#saver = this.#newSaver(id, stamp);
    this.history = new History(this);
    this.stage.variant = tree.variant;
    this.panes.review.reset();
    this.stage.flip(flipped);
    history.replaceState(null, '', `#/analyse/${address}`);
    this.go(node);
  }

  /** @param {Tree} tree which becomes a new analysis, so that the one on the board stays as it is */
  openNew(tree) {
    history.pushState(null, '');
    this.open(tree, tree.end(), { address: '', stamp: null, flipped: this.stage.board.geometry.flipped });
    this.save();
  }

  /**
   * Makes a change that can be undone.
   * @param {() => TreeNode | null | void} change may return the move to go to
   * @param {unknown} [field] changes in a row to the same field are undone together
   */
  edit(change, field) {
    this.history.record(field);
    const node = change();
    if (node) this.go(node);
    this.save();
  }

  save() {
    const { tree, stage } = this;
    this.#saver.save({ name: tree.name, flipped: stage.board.geometry.flipped, record: tree.record() });
    this.#address = this.#saver.id;
    if (!this.signal.aborted) history.replaceState(null, '', `#/analyse/${this.#address}`);
    this.#redraw();
  }

  flip() {
    this.stage.flip();
    if (this.#address === this.#saver.id) this.save();
  }

  /** @param {Ply[]} plies from the current position */
  follow(plies) {
    const known = this.node.find(plies);
    if (known) this.go(known);
    else this.edit(() => this.node.addLine(plies));
  }

  /** @param {string} move */
  async play(move) {
    this.follow([await ask('describe', { variant: this.tree.variant, position: this.node.ply.fen, move }, this.visit)]);
  }

  /** @param {TreeNode[]} faults */
  retry(faults) {
    return new Retry(this, faults);
  }

  /** Stops taking moves on the board, and stops asking about its position. */
  leave() {
    this.visit = this.visits.renew();
    this.stage.builder.end();
    this.stage.board.paint('advice');
    this.sketch.clear();
    this.preview.hide();
    this.lines.clear();
    this.panes.book.clear();
    this.panes.insight.clear();
    return this.visit;
  }

  /**
   * Gives the board to the editor or a retry.
   * @param {Child[]} panel
   * @param {Child[]} controls
   * @returns {() => void} gives it back
   */
  lend(panel, controls) {
    const { stage } = this;
    const covered = [[...stage.panel.children], [...stage.controls.children]];
    this.leave();
    this.isLent = stage.frame.classList.toggle('lent', true);
    fill(stage.panel, ...panel);
    fill(stage.controls, ...controls);
    return () => {
      this.isLent = stage.frame.classList.toggle('lent', false);
      fill(stage.panel, ...covered[0]);
      fill(stage.controls, ...covered[1]);
      this.go(this.node);
    };
  }

  /**
   * @param {TreeNode | null | undefined} node
   * @param {TreeNode | null} fault one of its moves, to show beside the better one
   */
  async go(node, fault = null) {
    if (!node) return;
    const [{ stage }, from, signal] = [this, this.node, this.leave()];
    const { fen } = node.ply;
    this.node = node;
    this.panes.review.shownFault = fault;
    this.#redraw();
    stage.board.show(node.parent === from ? from.ply.fen : fen, node.ply);
    const shown = node.parent === from && stage.board.play(from.ply.fen, node.ply);
    stage.builder.begin({ variant: this.tree.variant, position: fen }, (move) => this.play(move), shown);

    /** @type {Result | null} */
    const result = await ask('result', this.place, signal);
    const status = result?.words ?? `${capitalise(readFen(fen).turn)} to move.`;
    if (fault) this.panes.review.explain(fault);
    else stage.narrate(status, node.parent?.ply.fen ?? fen, node.ply);
    this.lines.follow(result);
    this.panes.book.follow(signal);
    this.panes.insight.follow(signal);
  }

  #redraw() {
    remember('analysis', { address: this.#address, move: this.tree.nodes().indexOf(this.node) });
    this.title.show();
    this.sketch.show();
    this.panes.moves.show();
    this.panes.review.show();
  }

  /**
   * @param {string} id
   * @param {Stamp | null} stamp
   */
  #newSaver(id, stamp) {
    /** @type {Saver} */
    const saver = new Saver(id, stamp, (rename) => {
      toast('Another tab has changed this analysis, so yours goes on as a copy. Both are in the library.');
      if (this.#saver !== saver) return;
      this.tree.name = rename(this.tree.name);
      this.save();
    });
    return saver;
  }

  /** Shows what another tab has done to this analysis. */
  async #catchUp() {
    const [saver, { base }] = [this.#saver, this.#saver];
    const stored = await loadAnalysis(saver.id, this.signal);
    const isUntouched = saver === this.#saver && saver.isIdle && saver.base === base && !this.isLent;
    if (!stored || !isUntouched || (stored.stamp.writer === base?.writer && stored.stamp.edit === base.edit)) return;
    const tree = new Tree(stored.record, stored.name);
    const node = tree.root.find(this.node.path().map(({ ply }) => ply)) ?? tree.root;
    this.open(tree, node, { address: saver.id, id: saver.id, stamp: stored.stamp, flipped: stored.flipped });
  }
}
