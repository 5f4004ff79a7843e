// The dialog that edits a game's tags.

/** @import { Study } from './study.js' */
import { openDialog } from '../lib/dialog.js';
import { button, html, row } from '../lib/dom.js';
import { select } from '../lib/fields.js';
import { TAGS } from './history.js';

/** Every PGN has these, so they are always offered. */
const ROSTER = ['White', 'Black', 'Event', 'Site', 'Date', 'Round'];
const RESULTS = ['1-0', '0-1', '1/2-1/2'];
/** The board writes these itself, from the game. */
const RESERVED = ['result', 'variant', 'setup', 'fen'];

/** @typedef {{name: HTMLInputElement, value: HTMLInputElement}} Fields */

/**
 * @param {Fields} tag
 * @param {Fields[]} all
 */
function faultOf(tag, all) {
  const name = tag.name.value.toLowerCase();
  if (tag.name.readOnly || !tag.value.value.trim()) return '';
  if (!/^[\p{L}\p{N}_]+$/u.test(name)) return 'A tag’s name has only letters, digits and _.';
  if (RESERVED.includes(name)) return 'The board writes this tag itself.';
  return all.some((other) => other !== tag && other.name.value.toLowerCase() === name) ? 'This tag is there already.' : '';
}

/** @param {Study} study */
export function openTags(study) {
  const given = new Map(study.tree.tags);
  let result = given.get('Result') ?? '';
  /** @type {Fields[]} */
  const tags = [];
  const list = html('div', { class: 'tags' });
  const add = (known = '') => {
    const name = html('input', { value: known, readonly: Boolean(known), placeholder: 'Name', 'aria-label': 'Tag' });
    const placeholder = known === 'Date' && 'YYYY.MM.DD';
    const value = html('input', { value: given.get(known), placeholder, 'aria-label': known || 'Value' });
    if (known) name.tabIndex = -1;
    tags.push({ name, value });
    list.append(row(name, value));
    return name;
  };
  for (const name of new Set([...ROSTER, ...given.keys()])) if (name !== 'Result') add(name);

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const entries = [...tags.map(({ name, value }) => [name.value, value.value.trim()]), ['Result', result]];
    const filled = /** @type {[string, string][]} */ (entries.filter(([, value]) => value));
    study.edit(() => void (study.tree.tags = filled), TAGS);
    dialog.close();
  };
  const oninput = () => tags.forEach((tag) => tag.name.setCustomValidity(faultOf(tag, tags)));
  /** @type {[string, string][]} */
  const results = ['', ...RESULTS].map((text) => [text, text ? `Result ${text}` : 'No result']);
  const footer = html(
    'footer',
    {},
    select('Result', results, result, (chosen) => (result = chosen)),
    button('Add a tag', () => add().focus()),
    html('button', { class: 'button primary' }, 'Save'),
  );
  const note = html('p', { class: 'key' }, 'A tag with no value is left out. A game that has ended keeps its own result.');
  const dialog = openDialog('Tags', html('form', { class: 'stack', onsubmit, oninput }, list, note, footer));
}
