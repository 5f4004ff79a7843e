// All the puzzles: which is open, how each has gone, a filter, and which comes next.

/** @import { Puzzle } from '../lib/types.js' */
import { html, patch, reveal } from '../lib/dom.js';
import { capitalise, plural } from '../lib/text.js';
import { KINDS } from './kinds.js';
import { readProgress } from './progress.js';

/** @typedef {{kind: string, moves: string, theme: string}} Filter an empty value lets all through */

/** A puzzle of the kind that has just been set counts as this much further from the player's rating. */
const SAME_KIND = 150;

export class PuzzleList {
  index = -1;
  /** @type {Filter} */
  #filter = { kind: '', moves: '', theme: '' };
  /** @type {Set<Puzzle>} those that have been passed over, and wait until no other is left */
  #skipped = new Set();
  #standing = html('div', { class: 'standing' });
  #menus = html('div', { class: 'row' });
  #tiles = html('div', { class: 'tiles scroll', role: 'group', 'aria-label': 'Puzzles' });
  element = html('section', { class: 'section puzzle-list' }, this.#standing, this.#menus, this.#tiles);

  /**
   * @param {Puzzle[]} puzzles
   * @param {() => unknown} opened
   * @param {AbortSignal} signal
   */
  constructor(puzzles, opened, signal) {
    this.puzzles = puzzles;
    this.opened = opened;
    addEventListener('storage', () => this.draw(), { signal });
  }

  get puzzle() {
    return this.puzzles[this.index];
  }

  /** @param {number} index where there is no such puzzle, the one that suits the player */
  open(index = -1) {
    this.index = this.puzzles[index] ? index : this.puzzles.indexOf(this.#next());
    history.replaceState(null, '', `#/puzzles/${this.index + 1}`);
    this.draw();
    reveal(this.#tiles);
    return this.opened();
  }

  skip() {
    this.#skipped.add(this.puzzle);
    return this.open();
  }

  /** @param {Filter} filter */
  #listed({ kind, moves, theme } = this.#filter) {
    return this.puzzles.filter(
      (puzzle) =>
        (!kind || puzzle.kind === kind) &&
        (!moves || puzzle.moves === Number(moves)) &&
        (!theme || puzzle.themes.includes(theme)),
    );
  }

  /** One that is due again; else a new one, of the player's own mistakes or near their rating; else any. */
  #next() {
    const { rating, isDue, isNew, comesBack } = readProgress();
    const others = this.#listed().filter((puzzle) => puzzle !== this.puzzle);
    if (others.every((puzzle) => this.#skipped.has(puzzle))) this.#skipped.clear();
    const distance = (/** @type {Puzzle} */ puzzle) =>
      Math.abs((puzzle.rating ?? rating) - rating) + (puzzle.kind === this.puzzle?.kind ? SAME_KIND : 0);
    const open = others.filter((puzzle) => !this.#skipped.has(puzzle)).sort((a, b) => distance(a) - distance(b));
    return open.find(isDue) ?? open.find(isNew) ?? open.find(comesBack) ?? open[0] ?? this.puzzle;
  }

  /**
   * A value that would leave no puzzle cannot be chosen.
   * @param {keyof Filter} key
   * @param {string} any
   * @param {string[]} values
   * @param {(value: string) => string} name
   */
  #menu(key, any, values, name) {
    const options = ['', ...new Set(values)].map((value) => {
      const count = this.#listed({ ...this.#filter, [key]: value }).length;
      return html('option', { value, disabled: count === 0 }, value ? `${name(value)} (${count})` : any);
    });
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.#filter[key] = target.value;
      this.open();
    };
    return html('select', { 'aria-label': any, onchange }, ...options);
  }

  draw() {
    const [listed, { rating, isSolved, comesBack }] = [this.#listed(), readProgress()];
    const tiles = listed.map((puzzle) => {
      const index = this.puzzles.indexOf(puzzle);
      const [look, state] = comesBack(puzzle) ? ['again', ', comes back'] : isSolved(puzzle) ? ['solved', ', solved'] : [];
      const label = `Puzzle ${index + 1}${state ?? ''}`;
      const title = [KINDS[puzzle.kind].name, puzzle.rating].filter(Boolean).join(', rated ');
      const current = { 'aria-current': index === this.index && 'step', onclick: () => this.open(index) };
      return html('button', { type: 'button', class: look, title, 'aria-label': label, ...current }, String(index + 1));
    });
    const lengths = this.puzzles.map(({ moves }) => String(moves)).sort();
    patch(
      this.#menus,
      this.#menu('kind', 'Any kind', Object.keys(KINDS), (kind) => KINDS[kind].name),
      this.#menu('moves', 'Any length', lengths, (moves) => plural(Number(moves), 'move')),
      this.#menu('theme', 'Any theme', this.puzzles.flatMap(({ themes }) => themes).sort(), capitalise),
    );
    const again = listed.filter(comesBack).length;
    const count = `${listed.filter(isSolved).length} of ${listed.length} solved${again ? ` · ${again} to come back` : ''}`;
    patch(this.#standing, html('p', {}, 'Your rating ', html('strong', {}, String(rating))), html('small', {}, count));
    patch(this.#tiles, ...tiles);
  }
}
