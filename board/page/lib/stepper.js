// The buttons that step through a game.

import { button, html } from './dom.js';

/** @param {Record<string, () => unknown>} keys what Home, End and the arrow keys do */
export function stepper(keys) {
  return html(
    'div',
    { class: 'stepper' },
    button('First move', keys.Home, { icon: 'first', look: 'bare', repeats: true }),
    button('Previous move', keys.ArrowLeft, { icon: 'previous', look: 'bare', repeats: true }),
    button('Next move', keys.ArrowRight, { icon: 'next', look: 'bare', repeats: true }),
    button('Last move', keys.End, { icon: 'last', look: 'bare', repeats: true }),
  );
}
