// All the puzzles: which is open, which are solved, and a filter.

/** @import { Puzzle } from '../lib/types.js' */
import { html, patch, reveal } from '../lib/dom.js';
import { recall, rememberAlso } from '../lib/storage.js';
import { capitalise } from '../lib/text.js';

/** @typedef {{win: string, theme: string}} Filter an empty value lets all through */

/** Kept by position, which outlasts a change of the collection. */
const solvedPositions = () => new Set(recall('puzzles', /** @type {string[]} */ ([])));

export class PuzzleList {
  index = -1;
  /** @type {Filter} */
  #filter = { win: '', theme: '' };
  #count = html('h3');
  #menus = html('div', { class: 'row' });
  #tiles = html('div', { class: 'tiles scroll', role: 'group', 'aria-label': 'Puzzles' });
  element = html('section', { class: 'section puzzle-list' }, this.#count, this.#menus, this.#tiles);

  /**
   * @param {Puzzle[]} puzzles
   * @param {() => unknown} opened
   * @param {AbortSignal} signal
   */
  constructor(puzzles, opened, signal) {
    this.puzzles = puzzles;
    this.opened = opened;
    this.hardest = Math.max(...puzzles.map(({ grade }) => grade));
    addEventListener('storage', () => this.#draw(), { signal });
  }

  get puzzle() {
    return this.puzzles[this.index];
  }

  /** @param {number} index where there is no such puzzle, the first that is unsolved */
  open(index) {
    this.index = this.puzzles[index] ? index : this.#firstUnsolved(0);
    history.replaceState(null, '', `#/puzzles/${this.index + 1}`);
    this.#draw();
    reveal(this.#tiles);
    return this.opened();
  }

  openNext() {
    return this.open(this.#firstUnsolved(this.index + 1));
  }

  markSolved() {
    rememberAlso('puzzles', this.puzzle.fen);
    this.#draw();
  }

  /** @param {Filter} filter */
  #listed({ win, theme } = this.#filter) {
    const fits = (/** @type {Puzzle} */ puzzle) =>
      (!win || puzzle.win === Number(win)) && (!theme || puzzle.themes.includes(theme));
    return [...this.puzzles.keys()].filter((index) => fits(this.puzzles[index]));
  }

  /** @param {number} from */
  #firstUnsolved(from) {
    const [listed, solved] = [this.#listed(), solvedPositions()];
    const order = [...listed.filter((index) => index >= from), ...listed];
    return order.find((index) => !solved.has(this.puzzles[index].fen)) ?? order[0] ?? this.index;
  }

  /**
   * A value that would leave no puzzle cannot be chosen.
   * @param {keyof Filter} key
   * @param {string} any
   * @param {string[]} values
   * @param {(value: string) => string} name
   */
  #menu(key, any, values, name) {
    const options = ['', ...new Set(values.sort())].map((value) => {
      const count = this.#listed({ ...this.#filter, [key]: value }).length;
      return html('option', { value, disabled: count === 0 }, value ? `${name(value)} (${count})` : any);
    });
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.#filter[key] = target.value;
      this.open(-1);
    };
    return html('select', { 'aria-label': any, onchange }, ...options);
  }

  #draw() {
    const [listed, solved] = [this.#listed(), solvedPositions()];
    const isSolved = (/** @type {number} */ index) => solved.has(this.puzzles[index].fen);
    const tiles = listed.map((index) => {
      const label = `Puzzle ${index + 1}${isSolved(index) ? ', solved' : ''}`;
      const state = { class: isSolved(index) && 'solved', 'aria-current': index === this.index && 'step' };
      const attributes = { type: 'button', 'aria-label': label, ...state, onclick: () => this.open(index) };
      return html('button', attributes, String(index + 1));
    });
    const [lengths, themes] = [this.puzzles.map(({ win }) => String(win)), this.puzzles.flatMap((it) => it.themes)];
    const length = this.#menu('win', 'Any length', lengths, (win) => `Win in ${win}`);
    patch(this.#menus, length, this.#menu('theme', 'Any theme', themes, capitalise));
    this.#count.textContent = `${listed.filter(isSolved).length} of ${listed.length} solved`;
    patch(this.#tiles, ...tiles);
  }
}
