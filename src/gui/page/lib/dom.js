// Builds elements. Strings always become text nodes, so users' text can never become markup.

import { ICONS } from './icons.js';

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} selector of an element of index.html */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: keyof typeof ICONS, look?: 'primary' | 'quiet' | 'tool' | 'bare', disabled?: boolean}} options
 *   a `bare` button shows its icon alone
 */
export function button(label, action, { icon: name, look, disabled } = {}) {
  const bare = look === 'bare';
  const named = bare ? { title: label, 'aria-label': label } : {};
  const attributes = { type: 'button', class: `button ${look ?? ''}`, disabled, onclick: () => action(), ...named };
  return html('button', attributes, name && icon(name), !bare && html('span', {}, label));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return html('section', { class: 'section' }, html('h3', {}, title), ...children);
}

/**
 * Whether a key is free for a shortcut, and not meant for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const inField = event.target instanceof Element && event.target.closest('input, textarea, select, dialog');
  return !(inField || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);
}

/**
 * Scrolls a list, and nothing around it, until its current entry is in view.
 * @param {HTMLElement} list
 */
export function reveal(list) {
  const current = list.querySelector('[aria-current]');
  if (!current) return void (list.scrollTop = 0);
  const [inner, outer] = [current.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollTop += Math.max(0, inner.bottom - outer.bottom + inner.height) + Math.min(0, inner.top - outer.top);
}
