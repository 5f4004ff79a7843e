// What the browser remembers between visits. A change of shape needs a new version in the prefix.

const PREFIX = 'dualchess.1.';

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * Adds to a stored list. It is read again first, since another tab may have added to it.
 * @param {string} key
 * @param {string} entry
 */
export function rememberAlso(key, entry) {
  remember(key, [...new Set([...recall(key, []), entry])]);
}

/** @param {string} beginning of the keys to list */
export function rememberedKeys(beginning) {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + beginning) ? [key.slice(PREFIX.length)] : [],
    );
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes the key
 * @returns {boolean} false if the browser's storage is full or switched off
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
