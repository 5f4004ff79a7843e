// Builds a move cell by cell. At each step the server says what can follow, so the page needs no
// rules, and a position with a million moves costs no more than one with ten.

/** @import { Choice, Offers, Place } from '../lib/types.js' */
/** @import { Board } from './board.js' */
import { Latest, ask } from '../lib/connection.js';
import { drawMove } from './arrows.js';
import { openChooser } from './chooser.js';
import { paintChoices, verb } from './marks.js';

/**
 * @typedef {object} Draft
 * @property {string} origin
 * @property {string[]} letters the operations that this tower has
 * @property {string} form `RBG` for a journey, or `T` or `S`
 * @property {Choice[]} steps
 */

export const JOURNEY = 'RBG';

export class Builder {
  /** @type {{place: Place, offers: Offers, submit: (move: string) => unknown} | null} */
  turn = null;
  /** @type {Draft | null} */
  draft = null;
  /** @type {Choice[]} */
  choices = [];
  /** @type {(() => void) | null} */
  #closeChooser = null;
  #requests = new Latest();
  /** Settles when the choices are known. A quick second click waits for it, and is not lost. */
  #ready = Promise.resolve();

  /**
   * @param {Board} board
   * @param {() => void} changed
   */
  constructor(board, changed) {
    this.board = board;
    this.changed = changed;
  }

  /**
   * Lets the user make one move.
   * @param {Place} place
   * @param {(move: string) => unknown} submit
   */
  async begin(place, submit) {
    this.end();
    const offers = await ask('offers', place, this.#requests.renew());
    this.turn = { place, offers, submit };
    this.cancel();
  }

  end() {
    this.turn = null;
    this.cancel();
  }

  cancel() {
    this.#requests.renew();
    this.#ready = Promise.resolve();
    this.draft = null;
    this.#offer(this.turn?.offers.births ?? []);
  }

  /** Undoes the last cell, or else puts the tower down. */
  back() {
    if (this.#closeChooser) this.#offer(this.choices);
    else if (this.draft?.steps.pop()) this.#extend();
    else this.cancel();
  }

  /** @param {string} move */
  submit(move) {
    const { turn } = this;
    this.end();
    return turn?.submit(move);
  }

  /** Plays the move as it stands, if it is a whole one. */
  confirm() {
    const last = this.draft?.steps.at(-1);
    if (last?.whole) this.submit(last.prefix);
  }

  /** @param {string} cell */
  canLift(cell) {
    return Boolean(this.turn?.offers.origins[cell]) && !this.draft?.steps.length;
  }

  /**
   * @param {string} origin
   * @param {string} [form]
   */
  lift(origin, form) {
    const letters = this.turn?.offers.origins[origin] ?? [];
    form ??= letters.some((letter) => JOURNEY.includes(letter)) ? JOURNEY : letters[0];
    this.draft = { origin, letters, form, steps: [] };
    this.#extend();
  }

  /**
   * @param {string} cell
   * @param {boolean} dropped whether the tower was dragged there
   */
  async choose(cell, dropped = false) {
    await this.#ready;
    if (!this.turn) return;
    if (this.#closeChooser) return this.back();
    const [here, last] = [this.choices.filter((choice) => choice.cell === cell), this.draft?.steps.at(-1)];
    if (here.length > 1) {
      this.#closeChooser = openChooser(this.board, here, {
        take: (it) => this.#take(it),
        hover: (it) => this.#show(it),
      });
    } else if (here.length === 1) {
      this.board.element.classList.toggle('dropped', dropped && !last && here[0].mark === '-' && here[0].whole);
      this.#take(here[0]);
    } else if (last) {
      if (cell === last.cell) this.confirm();
    } else if (!dropped && cell !== this.draft?.origin && this.canLift(cell)) this.lift(cell);
    else this.cancel();
  }

  /** @param {string | null} cell */
  hover(cell) {
    if (!this.turn || this.#closeChooser) return;
    const here = this.choices.filter((choice) => choice.cell === cell);
    this.#show(here.length === 1 ? here[0] : this.draft?.steps.at(-1));
  }

  /** @param {Choice} choice */
  #take(choice) {
    // A move of several cells waits to be confirmed, so that its result can be seen first.
    if (!this.draft || (choice.whole && !choice.more && this.draft.steps.length === 0))
      return this.submit(choice.prefix);
    this.draft.steps.push(choice);
    return this.#extend();
  }

  #extend() {
    if (!this.draft || !this.turn) return;
    const { origin, letters, form, steps } = this.draft;
    const openings = letters.filter((letter) => form.includes(letter)).map((letter) => letter + origin);
    const prefixes = steps.length ? steps.slice(-1).map(({ prefix }) => prefix) : openings;
    this.#offer([]);
    const asked = ask('choices', { ...this.turn.place, prefixes }, this.#requests.renew());
    this.#ready = asked.then((choices) => this.#offer(choices));
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    const { board, draft } = this;
    this.#closeChooser?.();
    this.#closeChooser = null;
    this.choices = choices;
    for (const [cell, button] of board.cells) {
      const verbs = choices.filter((choice) => choice.cell === cell).map(verb);
      button.title = verbs.join(' or ');
      button.classList.toggle('liftable', this.canLift(cell));
      button.classList.toggle('selected', cell === draft?.origin);
    }
    board.element.classList.toggle('awake', Boolean(this.turn));
    board.paint('marks', paintChoices(choices));
    this.#show(draft?.steps.at(-1));
    this.changed();
  }

  /** @param {Choice | undefined} choice whose result to preview */
  #show(choice) {
    const { board } = this;
    // Once a move is made the board belongs to its animation, which a preview would disturb.
    if (this.turn || board.element.classList.contains('previewing')) board.preview(choice?.preview ?? null);
    board.element.classList.toggle('previewing', Boolean(choice));
    board.paint('route', (geometry) => (choice ? drawMove(geometry, choice.prefix, choice.route, 'draft') : []));
    for (const [cell, { element }] of board.standing) {
      element.classList.toggle('lifted', cell === this.draft?.origin && !choice);
    }
  }
}
