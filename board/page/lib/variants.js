// Variants in words.

import { greeting } from './connection.js';
import { capitalise } from './text.js';

/** @type {Record<string, string>} */
export const PARAMETERS = {
  files: 'Board width',
  ranks: 'Board height',
  home_ranks: 'Starting rows',
  max_mass: 'Greatest mass',
  max_range: 'Greatest reserve',
  max_eats: 'Towers eaten in a move',
  sow_min: 'Least mass to sow',
  sow_max: 'Most units sown',
  burst_min: 'Least mass to burst',
  max_child: 'Heaviest child',
  quiet_limit: 'Quiet half-moves to a draw',
};

/**
 * The numbers that a custom variant sets.
 * @param {string} variant a built-in name, or `key=value` pairs
 */
export const settingsOf = (variant) => new URLSearchParams(variant.replaceAll(',', '&'));

/**
 * One of the numbers in which no built-in variant differs from the standard.
 * @param {string} variant
 * @param {string} name
 */
export const parameterOf = (variant, name) =>
  Number(settingsOf(variant).get(name) ?? greeting().parameters.find((parameter) => parameter.name === name)?.standard);

/** @param {string} variant */
export function variantName(variant) {
  if (greeting().variants.includes(variant)) return capitalise(variant);
  const settings = [...settingsOf(variant)].map(([key, value]) => `${PARAMETERS[key]?.toLowerCase()} ${value}`);
  return `Custom: ${settings.join(', ')}`;
}

/** @param {string} message from the server, which names a variant's numbers by their keys */
export function withoutKeys(message) {
  return message.replace(/\b[a-z]+_[a-z]+\b/g, (key) => (key in PARAMETERS ? `“${PARAMETERS[key]}”` : key));
}
