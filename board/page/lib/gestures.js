// Decides which clicks and keys are meant for the page.

/** A second tap this soon and this near is part of a double tap. */
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 16;

/** Drops the second click of a double click or tap, which would repeat the first or land on what it uncovered. */
export function ignoreDoubleClicks() {
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0, repeats: false };
  let byTouch = false;
  addEventListener('pointerdown', (event) => (byTouch = event.pointerType === 'touch'), { capture: true });
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const { timeStamp, clientX, clientY, detail, target } = event;
    if (detail === 0) return;
    const repeats = target instanceof Element && Boolean(target.closest('[data-repeats], input, textarea, label'));
    const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PIXELS;
    const isSecond = byTouch ? timeStamp - last.timeStamp < DOUBLE_TAP_MS : detail % 2 === 0;
    if (isSecond && isNear && !(repeats && last.repeats)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { timeStamp, clientX, clientY, repeats };
  };
  addEventListener('click', filter, { capture: true });
}

/**
 * Whether a key is free for a shortcut, and not meant for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, key, defaultPrevented, ctrlKey, metaKey, altKey }) {
  if (defaultPrevented || ctrlKey || metaKey || altKey || document.querySelector('dialog[open]')) return false;
  const steps = key === 'ArrowLeft' || key === 'ArrowRight';
  if (target instanceof HTMLSelectElement) return steps;
  return !isTextField(target) || (steps && target.value === '');
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextField(target) {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type !== 'checkbox');
}
