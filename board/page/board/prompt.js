// The bar under the board: what has happened, what to do next, the buttons for it, and a field to type a move in.

/** @import { Child } from '../lib/dom.js' */
/** @import { Choice } from '../lib/types.js' */
/** @import { Builder, Draft } from './builder.js' */
import { ask, reasonOf } from '../lib/connection.js';
import { button, html, patch } from '../lib/dom.js';
import { segments } from '../lib/fields.js';
import { listed, plural } from '../lib/text.js';
import { withoutKeys } from '../lib/variants.js';
import { markIcon, verb } from './marks.js';

/** After this long, a refusal gives way to what the prompt said before. */
const REFUSAL_MS = 8000;

export class Prompt {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #refusalTimer;
  #words = html('div', { class: 'prompt-words', 'aria-live': 'polite' });
  #buttons = html('div', { class: 'row' });
  element = html('div', { class: 'prompt' }, this.#words, this.#buttons);
  typed = html('input', {
    placeholder: 'Type a move',
    'aria-label': 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  form = html('form', { class: 'typed', onsubmit: (event) => this.#submit(event) }, this.typed);
  #said = { status: '', detail: '', buttons: /** @type {() => Child[]} */ (() => []) };

  /** @param {Builder} builder */
  constructor(builder) {
    this.builder = builder;
  }

  /**
   * Sets what is shown while no tower is lifted.
   * @param {string} status
   * @param {string} detail
   * @param {() => Child[]} buttons
   */
  say(status, detail = '', buttons = () => []) {
    this.#said = { status, detail, buttons };
    this.update();
  }

  /** @param {string} [reason] why a click or a typed move was refused */
  refuse(reason = `No move can be made now. ${this.#said.status}`) {
    patch(this.#words, html('span', { class: 'fault', 'data-key': 'fault' }, withoutKeys(reason)));
    clearTimeout(this.#refusalTimer);
    this.#refusalTimer = setTimeout(() => this.update(), REFUSAL_MS);
  }

  update() {
    const { draft, turn, board } = this.builder;
    const { status, detail, buttons } = this.#said;
    const byKeyboard = this.#buttons.querySelector(':focus-visible');
    this.element.classList.toggle('building', Boolean(draft));
    if (draft) {
      patch(this.#words, ...this.#guide(draft));
      patch(this.#buttons, ...(draft.steps.length ? this.#stepButtons(draft) : this.#formButtons(draft)));
    } else {
      const births = Boolean(turn?.offers.births.length) && legend('=', 'Birth');
      patch(
        this.#words,
        status && html('strong', {}, status),
        births,
        detail && html('span', { class: 'caption' }, detail),
      );
      patch(this.#buttons, ...buttons());
    }
    if (byKeyboard?.isConnected === false)
      board.grid.querySelector(/** @type {'button'} */ ('[tabindex="0"]'))?.focus();
  }

  /**
   * @param {Draft} draft
   * @returns {Child[]}
   */
  #guide({ form, steps }) {
    const [{ choices }, last] = [this.builder, steps.at(-1)];
    const offered = new Map(choices.map((choice) => [choice.mark, verb(choice)]));
    const legends = [...offered].map(([mark, word]) => legend(mark, word));
    const next = form.name === 'Travel' ? 'Where to?' : partsLeft(form.name, choices, Boolean(last?.whole));
    if (!last) return [html('strong', {}, next), ...legends];
    const reserve = last.route.at(-1)?.reserve;
    const more = reserve === undefined ? next : `Reserve ${reserve}: eat on, merge, or stop here.`;
    return [html('strong', { class: 'notation' }, last.prefix), last.more ? more : 'This is how it would stand.'];
  }

  /** @param {Draft} draft */
  #formButtons({ origin, forms, form }) {
    const options = Object.fromEntries(forms.map(({ name }) => [name, name]));
    const choose = (/** @type {string} */ name) => this.builder.lift(origin, name);
    return [
      forms.some(({ name }) => name !== 'Travel') && segments('Kind of move', options, form.name, choose),
      button('Put down', () => this.builder.cancel(), { icon: 'close', look: 'bare' }),
    ];
  }

  /** @param {Draft} draft */
  #stepButtons({ steps }) {
    const { builder } = this;
    return [
      button('Back', () => builder.back(), { icon: 'back' }),
      button('Play', () => builder.confirm(), { icon: 'check', look: 'primary', disabled: !steps.at(-1)?.whole }),
      button('Put down', () => builder.cancel(), { icon: 'close', look: 'bare' }),
    ];
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const { turn } = this.builder;
    if (!turn) return this.refuse();
    try {
      const { move } = await ask('describe', { ...turn.place, move: this.typed.value });
      this.typed.value = '';
      if (this.builder.turn === turn) this.builder.submit(move);
    } catch (error) {
      this.refuse(reasonOf(error));
    }
  }
}

/**
 * How many parts of a split are still to be placed.
 * @param {string} form
 * @param {Choice[]} choices for the next one
 * @param {boolean} whole whether the split could also end here
 */
function partsLeft(form, choices, whole) {
  const counts = [...new Set(choices.flatMap((choice) => choice.parts_left ?? []))].map((left) => left + 1).sort();
  if (counts.length === 0) return '';
  const most = plural(counts[counts.length - 1], form === 'Sow' ? 'unit' : 'part');
  const count = listed([...counts.slice(0, -1).map(String), most], 'disjunction');
  return whole
    ? `Play it, or split finer with ${count} more.`
    : `${count} left to ${form === 'Sow' ? 'sow' : 'place'}.`;
}

/**
 * @param {string} mark
 * @param {string} word
 */
function legend(mark, word) {
  return html('span', { class: 'legend', 'data-key': mark }, markIcon(mark), word);
}
