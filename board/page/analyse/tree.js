// A game with its variations.

/** @import { GameRecord, Place, Ply, Replay, Review, StoredRecord } from '../lib/types.js' */
/** @import { Shape } from './shapes.js' */
import { positionText } from '../lib/text.js';
import { readShapes, withShapes } from './shapes.js';

/** @param {[string, string][]} tags */
export function gameTitle(tags) {
  const known = new Map(tags.filter(([, value]) => !/^[?.*-]*$/.test(value)));
  const players = known.has('White') || known.has('Black');
  const pairing = players && `${known.get('White') ?? '?'} – ${known.get('Black') ?? '?'}`;
  return [pairing, known.get('Result'), known.get('Event'), known.get('Date')].filter(Boolean).join(' · ');
}

export class TreeNode {
  /** @type {TreeNode[]} the first carries the line on */
  children = [];
  /** What people have written after the move, and before it where it begins a variation. */
  comment = '';
  preface = '';
  /** What programs have written: a score, a clock. */
  notes = '';
  /** @type {number[]} */
  glyphs = [];
  /** @type {Shape[]} */
  shapes = [];
  /** @type {Review | null} */
  review = null;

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
  add({ move, letter, side, number, words, mass, route, fen }) {
    const ply = { move, letter, side, number, words, mass, route, fen };
    const known = this.children.find((child) => child.ply.move === move);
    return known ?? this.children[this.children.push(new TreeNode(this, ply)) - 1];
  }

  /** @param {Ply[]} plies */
  addLine(plies) {
    return plies.reduce((node, ply) => node.add(ply), /** @type {TreeNode} */ (this));
  }

  /**
   * The node after these moves, if the tree has them all.
   * @param {Ply[]} plies
   */
  find(plies) {
    /** @type {TreeNode | undefined} */
    let node = this;
    for (const { move } of plies) node = node?.children.find((child) => child.ply.move === move);
    return node;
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

  /** Returns the move before. */
  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    return this.parent;
  }
}

export class Tree {
  /**
   * @param {GameRecord} record
   * @param {string} [name]
   */
  constructor({ variant, fen, tags, comment, nodes }, name) {
    this.name = name ?? (gameTitle(tags) || 'Analysis');
    this.variant = variant;
    this.tags = tags;
    this.root = new TreeNode(null, {
      move: '',
      letter: '',
      side: 'white',
      number: 0,
      words: '',
      mass: 0,
      route: [],
      fen,
    });
    [this.root.comment, this.root.shapes] = readShapes(comment);
    /** @type {TreeNode[]} */
    const made = [];
    for (const node of nodes) {
      const parent = node.parent === null ? this.root : made[node.parent];
      const [{ remark, preface, glyphs, review }, [notes, shapes]] = [node, readShapes(node.notes)];
      made.push(Object.assign(parent.add(node), { comment: remark, preface, notes, glyphs, shapes, review }));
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

  /** @returns {StoredRecord} */
  record() {
    const places = new Map(this.nodes().map((node, index) => [node, index]));
    const nodes = [...places.keys()].map(({ ply, parent, comment, preface, notes, glyphs, shapes, review }) => ({
      parent: (parent && places.get(parent)) ?? null,
      move: ply.move,
      ...{ comment, preface, notes: withShapes(notes, shapes), glyphs },
      review: review && { ...review, best: review.best.map(({ move }) => move) },
    }));
    const { ply, comment, shapes } = this.root;
    return { variant: this.variant, fen: ply.fen, tags: this.tags, comment: withShapes(comment, shapes), nodes };
  }
}
