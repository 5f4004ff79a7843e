// Chooses a built-in variant, or the numbers of a custom one.

import { greeting } from './connection.js';
import { html } from './dom.js';
import { field, number, numberGroup, select, showGroup } from './fields.js';
import { capitalise } from './text.js';
import { PARAMETERS, settingsOf } from './variants.js';

/**
 * @param {string} variant a built-in name, or `key=value` pairs
 * @param {(variant: string) => unknown} change
 */
export function variantField(variant, change) {
  const { variants, parameters } = greeting();
  const isCustom = !variants.includes(variant);
  const given = settingsOf(variant);
  const values = new Map(parameters.map(({ name, standard }) => [name, Number(given.get(name) ?? standard)]));
  const pairs = () => [...values].map(([name, value]) => `${name}=${value}`).join(',');

  const numbers = parameters.map(({ name, least, most, standard }) =>
    number(PARAMETERS[name], { min: least, max: most, value: values.get(name) ?? standard }, (value) => {
      values.set(name, value);
      return change(pairs());
    }),
  );
  const custom = numberGroup(isCustom, ...numbers);
  /** @type {[string, string][]} */
  const names = [...variants, 'custom'].map((name) => [name, capitalise(name)]);
  const menu = select('Variant', names, isCustom ? 'custom' : variant, (name) => {
    showGroup(custom, name === 'custom');
    return change(name === 'custom' ? pairs() : name);
  });
  return html('div', { class: 'stack' }, field('Variant', menu), custom);
}
