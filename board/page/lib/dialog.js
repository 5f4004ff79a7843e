// Modal dialogs.

/** @import { Child } from './dom.js' */
import { button, html } from './dom.js';

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = html(
    'dialog',
    { 'aria-label': title },
    html('header', {}, html('h2', {}, title), button('Close', close, { icon: 'close', look: 'bare' })),
    html('div', { class: 'dialog-body', tabindex: 0 }, ...content),
  );
  // Both the press and the click must be on the backdrop: dragging a selection out of a field closes nothing.
  let pressedOutside = false;
  dialog.addEventListener('pointerdown', (event) => (pressedOutside = event.target === dialog));
  dialog.addEventListener('click', (event) => pressedOutside && event.target === dialog && close());
  dialog.addEventListener('close', () => dialog.remove());
  addEventListener('hashchange', close, { once: true });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {() => unknown} action
 */
export function askFirst(question, yes, action) {
  const agree = () => {
    dialog.close();
    return action();
  };
  const answers = [button('Cancel', () => dialog.close()), button(yes, agree, { look: 'primary' })];
  const dialog = openDialog(question, html('footer', {}, ...answers));
}
