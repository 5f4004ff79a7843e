// Form fields.

/** @import { Child } from './dom.js' */
import { button, html } from './dom.js';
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
    const segment = html('button', { type: 'button', 'aria-pressed': String(value === chosen) }, text);
    segment.addEventListener('click', () => {
      for (const other of buttons) other.ariaPressed = String(other === segment);
      return choose(value);
    });
    return segment;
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
  const menu = html('select', { 'aria-label': label, onchange: () => choose(menu.value) }, ...entries);
  return menu;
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
  const input = html('input', { type: 'number', required: true, ...range, oninput: () => change(input.valueAsNumber) });
  return html('label', { class: 'number' }, html('span', {}, label), input);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function toggle(label, checked, change) {
  const box = html('input', { type: 'checkbox', checked, onchange: () => change(box.checked) });
  return html('label', { class: 'toggle' }, box, html('span', {}, label));
}

/**
 * A text to read and copy.
 * @param {string} label
 * @param {string} value
 */
export function copyable(label, value) {
  const input = html('input', { readonly: true, value, 'aria-label': label, onfocus: () => input.select() });
  return html('div', { class: 'row' }, input, copyButton(label, input));
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} source
 */
export function copyButton(label, source) {
  const copy = async () => {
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
