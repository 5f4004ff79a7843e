// Builds a move cell by cell. At each step the server says what can follow, so the page needs no
// rules, and a position with a million moves costs no more than one with ten.

/** @import { Choice, Form, Offers, Place } from '../lib/types.js' */
/** @import { Board } from './board.js' */
import { Latest, ask } from '../lib/connection.js';
import { paintMoves } from './arrows.js';
import { openChooser } from './chooser.js';
import { paintChoices, verb } from './marks.js';

/**
 * @typedef {object} Draft
 * @property {string} origin
 * @property {Form[]} forms the kinds of move that this tower has
 * @property {Form} form the one being built
 * @property {Choice[]} steps
 */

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
  #refusals = new Latest();
  /** @type {Promise<unknown>} settles when the choices are known, so that a quick click waits and is not lost */
  #ready = Promise.resolve();

  /**
   * @param {Board} board
   * @param {{changed: () => void, refused: (reason?: string) => void}} listener no reason: it is nobody's turn
   */
  constructor(board, listener) {
    this.board = board;
    this.listener = listener;
  }

  /**
   * Lets the user make one move.
   * @param {Place} place
   * @param {(move: string) => unknown} submit
   * @param {unknown} [shown] settles when the board has come to rest
   */
  begin(place, submit, shown) {
    this.end();
    const signal = this.#requests.renew();
    this.#ready = Promise.all([ask('offers', place, signal), shown]).then(([offers]) => {
      if (signal.aborted) return;
      this.turn = { place, offers, submit };
      this.cancel();
    });
    return this.#ready;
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
    else if (this.turn) this.cancel();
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
    return Boolean(this.turn?.offers.forms[cell]) && !this.draft?.steps.length;
  }

  /**
   * @param {string} origin
   * @param {string} [name] of the kind of move; by default the tower's first
   */
  lift(origin, name) {
    const forms = this.turn?.offers.forms[origin];
    if (!forms) return;
    this.board.stopActing();
    this.draft = { origin, forms, form: forms.find((form) => form.name === name) ?? forms[0], steps: [] };
    this.#extend();
  }

  /**
   * @param {string} cell
   * @param {boolean} dropped whether the tower was dragged there
   */
  async choose(cell, dropped = false) {
    // An earlier click that waited too may have asked for new choices.
    for (let awaited; awaited !== this.#ready;) await (awaited = this.#ready);
    if (!this.turn) return this.listener.refused();
    this.board.stopActing();
    if (this.#closeChooser) return this.back();
    const [here, last] = [this.choices.filter((choice) => choice.cell === cell), this.draft?.steps.at(-1)];
    const canSwitch = !dropped && this.canLift(cell);
    // A click on one's own tower may mean picking that up instead, and a birth is a whole move in one click.
    if (here.length > 1 || (here.length === 1 && (canSwitch || !this.draft))) this.#askWhich(here, canSwitch);
    else if (here.length === 1) {
      this.board.element.classList.toggle('dropped', dropped && !last && here[0].mark === '-' && here[0].whole);
      this.#take(here[0]);
    } else if (cell === last?.cell && last.whole) this.confirm();
    else if (cell === this.draft?.origin && !last) this.cancel();
    else if (canSwitch) this.lift(cell);
    else await this.#refuse(this.turn.place, cell);
  }

  /** @param {string | null} cell */
  hover(cell) {
    if (!this.turn || this.#closeChooser) return;
    const here = this.choices.filter((choice) => choice.cell === cell);
    this.#show(here.length === 1 ? here[0] : this.draft?.steps.at(-1));
  }

  /**
   * @param {Choice[]} choices all on one cell
   * @param {boolean} canSwitch
   */
  #askWhich(choices, canSwitch) {
    this.#closeChooser = openChooser(this.board, choices, {
      take: (choice) => this.#take(choice),
      hover: (choice) => this.#show(choice),
      lift: canSwitch ? () => this.lift(choices[0].cell) : null,
    });
  }

  /**
   * @param {Place} place
   * @param {string} cell
   */
  async #refuse(place, cell) {
    const prefix = this.#prefixes()[0];
    this.listener.refused(await ask('refusal', { ...place, prefix, cell }, this.#refusals.renew()));
  }

  /** @param {Choice} choice */
  #take(choice) {
    // A move of several cells waits to be confirmed, so that its result can be seen first.
    if (!this.draft || (choice.whole && !choice.more && this.draft.steps.length === 0))
      return this.submit(choice.prefix);
    this.draft.steps.push(choice);
    return this.#extend();
  }

  #prefixes() {
    const last = this.draft?.steps.at(-1);
    return last ? [last.prefix] : (this.draft?.form.prefixes ?? []);
  }

  #extend() {
    if (!this.turn) return;
    this.#offer([]);
    const asked = ask('choices', { ...this.turn.place, prefixes: this.#prefixes() }, this.#requests.renew());
    this.#ready = asked.then((choices) => this.#offer(choices));
  }

  /** @param {Choice[]} choices */
  #offer(choices) {
    const { board, draft } = this;
    this.#refusals.renew();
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
    this.listener.changed();
  }

  /** @param {Choice | undefined} choice whose result to preview */
  #show(choice) {
    const { board } = this;
    // Once a move is made the board belongs to its animation, which a preview would disturb.
    if (this.turn || board.element.classList.contains('previewing')) board.preview(choice?.preview ?? null);
    board.element.classList.toggle('previewing', Boolean(choice));
    board.paint('route', paintMoves(choice ? [choice] : [], 'draft'));
    for (const [cell, { element }] of board.standing) {
      element.classList.toggle('lifted', cell === this.draft?.origin && !choice);
    }
  }
}
