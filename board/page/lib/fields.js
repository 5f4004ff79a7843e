// Form fields.

/** @import { Child } from './dom.js' */
import { button, find, html } from './dom.js';
import { toast } from './toast.js';

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return html('label', { class: 'field' }, html('span', {}, label), html('span', { class: 'row' }, ...controls));
}

/**
 * A row of buttons of which one is chosen.
 * @param {string} label
 * @param {Record<string, string>} options each value's label
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function segments(label, options, chosen, choose) {
  const buttons = Object.entries(options).map(([value, text]) => {
    /** @param {{currentTarget: HTMLElement}} event */
    const onclick = ({ currentTarget: segment }) => {
      for (const other of segment.parentElement?.children ?? []) other.ariaPressed = String(other === segment);
      return choose(value);
    };
    return html('button', { type: 'button', 'aria-pressed': String(value === chosen), onclick }, text);
  });
  return html('div', { class: 'segments', role: 'group', 'aria-label': label }, ...buttons);
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function select(label, options, chosen, choose) {
  const entries = options.map(([value, text]) => html('option', { value, selected: value === chosen }, text));
  return html('select', { 'aria-label': label, onchange: ({ target }) => choose(target.value) }, ...entries);
}

/**
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: number}} range
 * @param {(value: number) => unknown} change
 */
export function slider(label, range, change) {
  const shown = html('output', {}, String(range.value));
  const input = html('input', { type: 'range', 'aria-label': label, ...range });
  input.addEventListener('input', () => {
    shown.textContent = input.value;
    change(input.valueAsNumber);
  });
  return field(label, input, shown);
}

/**
 * @param {string} label
 * @param {{min: number, max: number, value: number, step?: string}} range
 * @param {(value: number) => unknown} change
 */
export function number(label, range, change) {
  const input = html('input', {
    type: 'number',
    required: true,
    ...range,
    oninput: ({ target }) => change(target.valueAsNumber),
  });
  return html('label', { class: 'number' }, html('span', {}, label), input);
}

/**
 * Number fields that are shown only for some choice.
 * @param {boolean} shown
 * @param {Child[]} numbers
 */
export function numberGroup(shown, ...numbers) {
  return showGroup(html('fieldset', { class: 'numbers' }, ...numbers), shown);
}

/**
 * A hidden group is also disabled, or a wrong value in it would stop its form with no message.
 * @param {HTMLFieldSetElement} group
 * @param {boolean} shown
 */
export function showGroup(group, shown) {
  group.hidden = group.disabled = !shown;
  return group;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const box = html('input', { type: 'checkbox', checked, onchange: ({ target }) => change(target.checked) });
  return html('label', { class: 'toggle' }, box, html('span', {}, label));
}

/**
 * A text to read and copy.
 * @param {string} label
 * @param {string} value
 */
export function copyable(label, value) {
  const input = html('input', { readonly: true, value, 'aria-label': label, onfocus: ({ target }) => target.select() });
  return html('div', { class: 'row' }, input, copyButton(label));
}

/** @param {string} label of the field to copy */
export function copyButton(label) {
  const copy = async () => {
    const source = /** @type {HTMLInputElement} */ (find(`[readonly][aria-label="${label}"]`));
    source.select();
    // The clipboard is closed to a page that another computer serves without TLS.
    const copied = await navigator.clipboard?.writeText(source.value).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand('copy') ? 'Copied.' : 'The text is selected: copy it from there.');
  };
  return button(`Copy ${label}`, copy, { icon: 'copy', look: 'bare' });
}
