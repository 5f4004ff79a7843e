// Undo and redo.

/** @import { Study } from './study.js' */

const MOST_STEPS = 500;

/** The field of an edit of the tags. A review adds tags too, and undoing any other edit must leave those. */
export const TAGS = Symbol('tags');

/** @typedef {{restore: () => void, withTags: boolean}} Snapshot puts the analysis back as it was */

export class History {
  /** @type {Snapshot[]} */
  past = [];
  /** @type {Snapshot[]} */
  future = [];
  /** @type {unknown} */
  #field;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
  }

  /** @param {unknown} field that is about to change; a run of changes to one field is one step */
  record(field) {
    if (field === undefined || field !== this.#field)
      this.past = [...this.past.slice(1 - MOST_STEPS), this.#snapshot(field === TAGS)];
    [this.#field, this.future] = [field, []];
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /**
   * @param {Snapshot[]} from
   * @param {Snapshot[]} to
   */
  #step(from, to) {
    const snapshot = !this.study.isLent && from.pop();
    if (!snapshot) return;
    to.push(this.#snapshot(snapshot.withTags));
    this.#field = undefined;
    snapshot.restore();
    this.study.save();
  }

  /**
   * The nodes themselves are kept, so that a review that came later stays on them.
   * @param {boolean} withTags
   */
  #snapshot(withTags) {
    const { study } = this;
    const { tree, node: current } = study;
    const { name, tags } = tree;
    const nodes = [tree.root, ...tree.nodes()].map((node) => ({
      node,
      children: [...node.children],
      comment: node.comment,
      glyphs: node.glyphs,
      shapes: node.shapes,
    }));
    const restore = () => {
      Object.assign(tree, { name }, withTags && { tags });
      for (const { node, ...kept } of nodes) Object.assign(node, kept);
      study.go(current);
    };
    return { restore, withTags };
  }
}
