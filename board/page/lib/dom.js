// Builds and updates elements. Strings always become text nodes, so users' text can never become markup.

import { ICONS } from './icons.js';

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {(event: any) => unknown} Handler
 * @typedef {Record<string, string | number | boolean | null | undefined | Handler>} Attributes
 */

/** @type {WeakMap<EventTarget, Record<string, Handler>>} kept apart from the listeners, so that `patch` can swap them */
const handlers = new WeakMap();

/** @param {Event} event */
const dispatch = (event) => event.currentTarget && handlers.get(event.currentTarget)?.[event.type]?.(event);

/**
 * @param {Element} element
 * @param {Record<string, Handler>} byType
 */
function setHandlers(element, byType) {
  handlers.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  /** @type {Record<string, Handler>} */
  const byType = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') byType[name.slice('on'.length)] = value;
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  setHandlers(element, byType);
  return fill(element, ...children);
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * Replaces an element's children, leaving out the absent ones.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

/** @param {Node} node */
const keyOf = (node) => node.nodeName + (node instanceof Element ? (node.getAttribute('data-key') ?? '') : '');

/**
 * Like `fill`, but a child with the same tag and `data-key` as before is updated in place, so that it keeps the focus
 * and a click that has begun on it. The new children are only a description: keep no reference to them.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  const unused = Map.groupBy(element.childNodes, keyOf);
  const nodes = present(children).map((child) => {
    const fresh = typeof child === 'string' ? new Text(child) : child;
    const old = unused.get(keyOf(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  let next = element.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else element.insertBefore(node, next);
  }
  return element;
}

/**
 * @param {Node} old
 * @param {Node} fresh of the same kind
 */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy forbids setting this one as an attribute.
    if (name === 'style') /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  setHandlers(old, handlers.get(fresh) ?? {});
  return patch(old, ...fresh.childNodes);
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
 * @typedef {object} ButtonOptions
 * @property {keyof typeof ICONS} [icon]
 * @property {'primary' | 'quiet' | 'tool' | 'bare'} [look] a `bare` button shows its icon alone
 * @property {boolean} [disabled] it can still hold the focus
 * @property {boolean} [repeats] two quick clicks on it are meant as two
 * @property {string} [key] for `patch`, where the label changes
 */

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {ButtonOptions} options
 */
export function button(label, action, { icon: name, look, disabled, repeats, key = label } = {}) {
  const bare = look === 'bare';
  const attributes = {
    type: 'button',
    class: `button ${look ?? ''}`,
    'aria-disabled': disabled && 'true',
    'data-key': key,
    'data-repeats': repeats,
    onclick: () => disabled || action(),
    ...(bare && { title: label, 'aria-label': label }),
  };
  return html('button', attributes, name && icon(name), !bare && html('span', {}, label));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return html('section', { class: 'section', 'data-key': title }, html('h3', {}, title), ...children);
}

/** @type {(...children: Child[]) => HTMLElement} */
export const muted = (...children) => html('p', { class: 'muted' }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html('div', { class: 'row' }, ...children);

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
