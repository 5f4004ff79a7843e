// The bar under the board: what to do next, the buttons for it, and a field to type a move in.

/** @import { Child } from '../lib/dom.js' */
/** @import { Builder, Draft } from './builder.js' */
import { ask, reasonOf } from '../lib/connection.js';
import { button, fill, html } from '../lib/dom.js';
import { segments } from '../lib/fields.js';
import { OPERATIONS } from '../lib/notation.js';
import { toast } from '../lib/toast.js';
import { JOURNEY } from './builder.js';
import { markIcon, verb } from './marks.js';

/** @type {Record<string, string>} */
const GUIDANCE = {
  [JOURNEY]: 'Where to?',
  G: 'Eat on, or stop here.',
  T: 'Lay out the path.',
  S: 'Place each part.',
};

export class Prompt {
  #words = html('div', { class: 'prompt-words', 'aria-live': 'polite' });
  #buttons = html('div', { class: 'row' });
  typed = html('input', {
    placeholder: 'Type a move',
    'aria-label': 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  #form = html('form', { onsubmit: (event) => this.#submit(event) }, this.typed);
  element = html('div', { class: 'prompt' }, this.#words, this.#buttons, this.#form);
  #status = '';

  /** @param {Builder} builder */
  constructor(builder) {
    this.builder = builder;
  }

  /** @param {string} status shown while no tower is lifted */
  say(status) {
    this.#status = status;
    this.update();
  }

  update() {
    const { draft, turn } = this.builder;
    const hadFocus = this.#buttons.contains(document.activeElement);
    this.#form.hidden = Boolean(draft);
    if (draft) {
      fill(this.#words, ...this.#guide(draft));
      fill(this.#buttons, ...(draft.steps.length ? this.#stepButtons(draft) : this.#formButtons(draft)));
    } else {
      fill(this.#words, html('strong', {}, this.#status), turn?.offers.births.length ? legend('=', 'Birth') : null);
      fill(this.#buttons);
    }
    if (hadFocus) this.builder.board.grid.querySelector(/** @type {'button'} */ ('[tabindex="0"]'))?.focus();
  }

  /**
   * @param {Draft} draft
   * @returns {Child[]}
   */
  #guide({ form, steps }) {
    const last = steps.at(-1);
    const offered = new Map(this.builder.choices.map((choice) => [choice.mark, verb(choice)]));
    const legends = [...offered].map(([mark, word]) => legend(mark, word));
    if (!last) return [html('strong', {}, GUIDANCE[form]), ...legends];
    const reserve = last.route.at(-1)?.reserve;
    const next = `${reserve === undefined ? '' : `Reserve ${reserve}. `}${GUIDANCE[last.prefix[0]]}`;
    return [html('strong', { class: 'notation' }, last.prefix), last.more ? next : 'This is how it would stand.'];
  }

  /** @param {Draft} draft */
  #formButtons({ origin, letters, form }) {
    const forms = letters.map((letter) =>
      JOURNEY.includes(letter) ? [JOURNEY, 'Travel'] : [letter, OPERATIONS[letter]],
    );
    const options = Object.fromEntries(forms);
    const choose = (/** @type {string} */ chosen) => this.builder.lift(origin, chosen);
    return [
      Object.keys(options).some((name) => name !== JOURNEY) && segments('Kind of move', options, form, choose),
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
    if (!turn) return toast('No move can be made now.');
    try {
      const { move } = await ask('describe', { ...turn.place, move: this.typed.value });
      this.typed.value = '';
      if (this.builder.turn === turn) this.builder.submit(move);
    } catch (error) {
      toast(reasonOf(error));
    }
  }
}

/**
 * @param {string} mark
 * @param {string} word
 */
export function legend(mark, word) {
  return html('span', { class: 'legend' }, markIcon(mark), word);
}
