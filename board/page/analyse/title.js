// The line above the analysis: its name, its variant, and undo.

/** @import { Study } from './study.js' */
import { button, html, patch } from '../lib/dom.js';
import { isTextField } from '../lib/gestures.js';
import { variantName } from '../lib/variants.js';

const LONGEST_NAME = 200;

export class Title {
  #name = html('input', {
    'aria-label': 'Name of the analysis',
    maxlength: LONGEST_NAME,
    oninput: () => this.#rename(),
  });
  #variant = html('span', { class: 'chip variant' });
  #buttons = html('div', { class: 'row' });
  element = html('div', { class: 'title' }, this.#name, this.#variant, this.#buttons);

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    addEventListener('keydown', (event) => this.#press(event), { signal: study.signal });
  }

  show() {
    const { tree, history } = this.study;
    if (this.#name.value !== tree.name) this.#name.value = tree.name;
    this.#variant.textContent = this.#variant.title = variantName(tree.variant);
    const look = 'bare';
    patch(
      this.#buttons,
      button('Undo', () => history.undo(), { icon: 'back', look, disabled: !history.past.length }),
      button('Redo', () => history.redo(), { icon: 'forward', look, disabled: !history.future.length }),
    );
  }

  #rename() {
    const { study } = this;
    study.edit(() => void (study.tree.name = this.#name.value), this.#name);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    const isTyping = isTextField(event.target) && event.target.value !== '';
    if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key) || isTyping) return;
    if (document.querySelector('dialog[open]')) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) this.study.history.redo();
    else this.study.history.undo();
  }
}
