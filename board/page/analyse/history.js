// Undo and redo.

/** @import { Study } from './study.js' */

const MOST_STEPS = 500;

/** @typedef {() => void} Snapshot puts the analysis back as it was */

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
      this.past = [...this.past.slice(1 - MOST_STEPS), this.#snapshot()];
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
    const restore = !this.study.isLent && from.pop();
    if (!restore) return;
    to.push(this.#snapshot());
    this.#field = undefined;
    restore();
    this.study.save();
  }

  /** The nodes themselves are kept, so that a review that came later stays on them. */
  #snapshot() {
    const { study } = this;
    const { tree, node: current } = study;
    const { name } = tree;
    const nodes = [tree.root, ...tree.nodes()].map((node) => ({
      node,
      children: [...node.children],
      comment: node.comment,
    }));
    return () => {
      tree.name = name;
      for (const { node, ...kept } of nodes) Object.assign(node, kept);
      study.go(current);
    };
  }
}
