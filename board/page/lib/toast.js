// Short messages that go away by themselves.

import { find, html } from './dom.js';

const SHOWN_MS = 6000;

/** @param {string} text */
export function toast(text) {
  const shelf = find('.toasts');
  if (shelf.lastElementChild?.textContent === text) return;
  const note = html('p', {}, text);
  shelf.append(note);
  setTimeout(() => note.remove(), SHOWN_MS);
}
