// A guest's review of their finished game. A guest has no library and no engine, so this board only shows.

/** @import { Mode, Ply } from '../lib/types.js' */
/** @import { TreeNode } from './tree.js' */
import { Stage } from '../board/stage.js';
import { ask } from '../lib/connection.js';
import { fill, html } from '../lib/dom.js';
import { stepper } from '../lib/stepper.js';
import { moveNumber } from '../lib/text.js';
import { ReviewPane } from './review.js';
import { Tree } from './tree.js';

/** @type {Mode} */
export async function mount(rest, signal) {
  const { variant, position, bottom, ...tags } = Object.fromEntries(new URLSearchParams(rest));
  const tree = Tree.ofReplay(await ask('replay', { variant, position }, signal), Object.entries(tags));
  await new GuestViewer(tree, bottom === 'black', signal).pane.open();
}

class GuestViewer {
  /**
   * @param {Tree} tree
   * @param {boolean} flipped
   * @param {AbortSignal} signal
   */
  constructor(tree, flipped, signal) {
    this.tree = tree;
    this.node = tree.end();
    this.signal = signal;
    this.stage = new Stage('analyse', signal);
    /** @type {ReviewPane} */
    this.pane = new ReviewPane(this);
    const { stage } = this;
    Object.assign(stage.keys, {
      Home: () => this.go(tree.root),
      ArrowLeft: () => this.go(this.node.parent),
      ArrowRight: () => this.go(this.node.children[0]),
      End: () => this.go(tree.end()),
    });
    stage.variant = tree.variant;
    stage.flip(flipped);
    const back = html('a', { class: 'button', href: '#/play' }, 'Back to the game');
    fill(stage.controls, stepper(stage.keys), html('div', { class: 'tools' }, back));
    fill(stage.panel, this.pane.element);
    this.go(this.node);
  }

  /**
   * @param {TreeNode | null | undefined} node
   * @param {TreeNode | null} fault one of its moves, to show beside the better one
   */
  go(node, fault = null) {
    if (!node) return;
    const { stage, pane } = this;
    [this.node, pane.shownFault] = [node, fault];
    stage.board.paint('advice');
    stage.board.show(node.ply.fen, node.ply);
    pane.show();
    const status = node.parent ? `After ${moveNumber(node.ply, true)} ${node.ply.move}.` : 'The start.';
    if (fault) pane.explain(fault);
    else stage.narrate(status, node.parent?.ply.fen ?? node.ply.fen, node.ply);
  }

  /** @param {Ply[]} plies */
  follow(plies) {
    return this.stage.board.demonstrate(plies);
  }

  /** Nothing is stored for a guest. */
  save() {
    this.pane.show();
  }
}
