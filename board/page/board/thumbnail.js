// Diagrams for the rows of a list. A list may have thousands, so each is drawn only when it comes into view.

import { fill, html } from '../lib/dom.js';
import { drawDiagram } from './diagram.js';

/**
 * The place of a diagram, for `drawThumbnails`.
 * @param {string | null | undefined} fen
 * @param {boolean} flipped
 */
export const thumbnail = (fen, flipped = false) =>
  html('span', { class: 'thumbnail', 'aria-hidden': 'true', 'data-diagram': fen, 'data-flipped': flipped });

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(target);
    fill(target, drawDiagram(target.getAttribute('data-diagram') ?? '', '', undefined, target.hasAttribute('data-flipped')));
  }
});

/** @param {Element} list whose rows have just been made or patched. Only one list is shown at a time. */
export function drawThumbnails(list) {
  watcher.disconnect();
  for (const place of list.querySelectorAll('[data-diagram]')) watcher.observe(place);
}
