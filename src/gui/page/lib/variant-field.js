// Chooses a built-in variant, or the numbers of a custom one.

import { greeting } from './connection.js';
import { html } from './dom.js';
import { field, number, select } from './fields.js';
import { capitalise } from './notation.js';

/**
 * @param {string} variant a built-in name, or `key=value` pairs
 * @param {(variant: string) => unknown} change
 */
export function variantField(variant, change) {
  const { variants, parameters } = greeting();
  const isCustom = !variants.includes(variant);
  const given = new URLSearchParams(variant.replaceAll(',', '&'));
  const values = new Map(parameters.map(({ name, standard }) => [name, Number(given.get(name) ?? standard)]));
  const pairs = () => [...values].map(([name, value]) => `${name}=${value}`).join(',');

  const numbers = parameters.map(({ name, least, most, standard }) =>
    number(name, { min: least, max: most, value: values.get(name) ?? standard }, (value) => {
      values.set(name, value);
      return change(pairs());
    }),
  );
  const custom = html('div', { class: 'numbers', hidden: !isCustom }, ...numbers);
  /** @type {[string, string][]} */
  const names = [...variants, 'custom'].map((name) => [name, capitalise(name)]);
  const menu = select('Variant', names, isCustom ? 'custom' : variant, (name) => {
    custom.hidden = name !== 'custom';
    return change(custom.hidden ? name : pairs());
  });
  return html('div', { class: 'stack' }, field('Variant', menu), custom);
}
