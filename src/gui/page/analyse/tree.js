// A game with its variations.

/** @import { GameRecord, Judgement, Place, Ply, Replay } from '../lib/types.js' */
import { positionText } from '../lib/notation.js';

export class TreeNode {
  /** @type {TreeNode[]} the first carries the line on */
  children = [];
  comment = '';
  /** @type {number[]} */
  glyphs = [];
  /** @type {Judgement | null} */
  judgement = null;

  /**
   * @param {TreeNode | null} parent
   * @param {Ply} ply at the root, only its position counts
   */
  constructor(parent, ply) {
    this.parent = parent;
    this.ply = ply;
  }

  /**
   * The node after a move, made if it is new.
   * @param {Ply} ply
   */
  add({ move, mass, route, fen }) {
    const known = this.children.find((child) => child.ply.move === move);
    return known ?? this.children[this.children.push(new TreeNode(this, { move, mass, route, fen })) - 1];
  }

  /** @param {Ply[]} plies */
  addLine(plies) {
    return plies.reduce((node, ply) => node.add(ply), /** @type {TreeNode} */ (this));
  }

  /** The moves that lead here, the first move first. */
  path() {
    const nodes = [];
    for (let node = /** @type {TreeNode} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The moves that follow in this line. */
  sequel() {
    const nodes = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** Makes the line through this move the main one. */
  promote() {
    for (const node of this.path()) node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }
}

export class Tree {
  /** @param {GameRecord} record */
  constructor({ variant, fen, tags, comment, nodes }) {
    this.variant = variant;
    this.tags = tags;
    this.root = new TreeNode(null, { move: '', mass: 0, route: [], fen });
    this.root.comment = comment;
    /** @type {TreeNode[]} */
    const made = [];
    for (const node of nodes) {
      const parent = node.parent === null ? this.root : made[node.parent];
      made.push(Object.assign(parent.add(node), { comment: node.comment, glyphs: node.glyphs }));
    }
  }

  /**
   * @param {Replay} replay
   * @param {[string, string][]} tags
   */
  static ofReplay({ variant, fen, plies }, tags = []) {
    const tree = new Tree({ variant, fen, tags, comment: '', nodes: [] });
    tree.root.addLine(plies);
    return tree;
  }

  /** The last position of the main line. */
  end() {
    return this.root.sequel().at(-1) ?? this.root;
  }

  /**
   * @param {TreeNode} node
   * @returns {Place}
   */
  place(node) {
    return {
      variant: this.variant,
      position: positionText(
        this.root.ply.fen,
        node.path().map(({ ply }) => ply),
      ),
    };
  }

  /** Every move, each after its parent. */
  nodes() {
    const nodes = [...this.root.children];
    for (const node of nodes) nodes.push(...node.children);
    return nodes;
  }

  /** @returns {GameRecord} */
  record() {
    const places = new Map(this.nodes().map((node, index) => [node, index]));
    const nodes = [...places.keys()].map(({ ply, parent, comment, glyphs }) => {
      return { ...ply, parent: (parent && places.get(parent)) ?? null, comment, glyphs };
    });
    return { variant: this.variant, fen: this.root.ply.fen, tags: this.tags, comment: this.root.comment, nodes };
  }
}
