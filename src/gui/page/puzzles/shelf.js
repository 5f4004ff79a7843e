// All the puzzles: which is open, which are solved, and a filter.

/** @import { Puzzle } from '../lib/types.js' */
import { fill, html, reveal } from '../lib/dom.js';
import { select } from '../lib/fields.js';
import { capitalise } from '../lib/notation.js';
import { recall, remember } from '../lib/storage.js';

export class Shelf {
  index = -1;
  /** Kept by position, which outlasts a change of the collection. */
  #solved = new Set(recall('puzzles', /** @type {string[]} */ ([])));
  #filter = { win: '', theme: '' };
  #count = html('h3');
  #tiles = html('div', { class: 'tiles scroll', role: 'group', 'aria-label': 'Puzzles' });

  /**
   * @param {Puzzle[]} puzzles
   * @param {() => unknown} opened
   */
  constructor(puzzles, opened) {
    this.puzzles = puzzles;
    this.opened = opened;
    /** @type {(key: 'win' | 'theme', any: string, values: string[], name: (value: string) => string) => HTMLElement} */
    const filter = (key, any, values, name) => {
      const options = ['', ...new Set(values.sort())].map((value) => [value, value ? name(value) : any]);
      return select(any, /** @type {[string, string][]} */ (options), '', (value) => {
        this.#filter[key] = value;
        this.open(-1);
      });
    };
    const filters = html(
      'div',
      { class: 'row' },
      filter(
        'win',
        'Any length',
        puzzles.map(({ win }) => String(win)),
        (win) => `Win in ${win}`,
      ),
      filter(
        'theme',
        'Any theme',
        puzzles.flatMap(({ themes }) => themes),
        capitalise,
      ),
    );
    this.element = html('section', { class: 'section shelf' }, this.#count, filters, this.#tiles);
  }

  get puzzle() {
    return this.puzzles[this.index];
  }

  /** @param {number} index where there is no such puzzle, the first that is unsolved */
  open(index) {
    this.index = this.puzzles[index] ? index : this.#firstUnsolved(0);
    history.replaceState(null, '', `#/puzzles/${this.index + 1}`);
    this.#draw();
    return this.opened();
  }

  openNext() {
    return this.open(this.#firstUnsolved(this.index + 1));
  }

  markSolved() {
    remember('puzzles', [...this.#solved.add(this.puzzle.fen)]);
    this.#draw();
  }

  #listed() {
    const { win, theme } = this.#filter;
    const fits = (/** @type {Puzzle} */ puzzle) =>
      (!win || puzzle.win === Number(win)) && (!theme || puzzle.themes.includes(theme));
    return [...this.puzzles.keys()].filter((index) => fits(this.puzzles[index]));
  }

  /** @param {number} from */
  #firstUnsolved(from) {
    const listed = this.#listed();
    const order = [...listed.filter((index) => index >= from), ...listed];
    return order.find((index) => !this.#solved.has(this.puzzles[index].fen)) ?? order[0] ?? this.index;
  }

  #draw() {
    const listed = this.#listed();
    const isSolved = (/** @type {number} */ index) => this.#solved.has(this.puzzles[index].fen);
    const tiles = listed.map((index) => {
      const label = `Puzzle ${index + 1}${isSolved(index) ? ', solved' : ''}`;
      const state = { class: isSolved(index) && 'solved', 'aria-current': index === this.index && 'step' };
      return html(
        'button',
        { type: 'button', 'aria-label': label, ...state, onclick: () => this.open(index) },
        String(index + 1),
      );
    });
    this.#count.textContent = `${listed.filter(isSolved).length} of ${listed.length} solved`;
    reveal(fill(this.#tiles, ...tiles));
  }
}
