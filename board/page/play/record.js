// The player: their name, their results against the levels, and their rating.

/** @import { Aid } from '../lib/types.js' */
import { html, muted } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';
import { listed, plural } from '../lib/text.js';
import { TOP_LEVEL } from './seats.js';

/**
 * @typedef {object} PlayerRecord
 * @property {number} rating
 * @property {number} deviation
 * @property {Record<number, {wins: number, draws: number, losses: number}>} levels those that have been played
 * @property {Record<string, number>} changes to the rating, by the id of each game that counts
 */

const LONGEST_NAME = 40;
const AIDS = { hint: 'hints', take_back: 'take-backs', swap: 'a swap of sides' };

export const ownName = () => recall('name', '');

/** @param {() => unknown} changed */
export function nameField(changed) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    remember('name', target.value.replace(/\s+/g, ' ').trim() || null);
    changed();
  };
  const input = html('input', { value: ownName(), maxlength: LONGEST_NAME, autocomplete: 'nickname', onchange });
  return html('label', { class: 'row own-name' }, 'Your name', input);
}

/** @param {Aid[]} aids */
export const aidsText = (aids) => aids.length > 0 && `with ${listed(aids.map((aid) => AIDS[aid]))}`;

/** @param {number} change */
export const changeText = (change) => (change < 0 ? '−' : '+') + Math.abs(Math.round(change));

/** @param {PlayerRecord} record */
export function recordView({ rating, deviation, levels, changes }) {
  const games = Object.keys(changes).length;
  const rule = 'Standard games against a level count, if played without hints or take-backs.';
  if (games === 0) return [muted(`You have no rating yet. ${rule}`)];
  const all = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);
  /** @type {(title: string, kind: 'wins' | 'draws' | 'losses') => HTMLElement} */
  const results = (title, kind) => {
    const cells = all.map((level) => html('td', {}, String(levels[level]?.[kind] ?? '')));
    return html('tr', {}, html('th', { scope: 'row' }, title), ...cells);
  };
  const heads = all.map((level) =>
    html('th', { scope: 'col', class: levels[level]?.wins > 0 && 'beaten' }, String(level)),
  );
  const margin = ` ± ${Math.round(deviation)} after ${plural(games, 'game')}`;
  return [
    html('p', { class: 'player-rating' }, html('strong', {}, `Rating ${Math.round(rating)}`), margin),
    html(
      'table',
      { class: 'record' },
      html('tr', {}, html('th', { scope: 'row' }, 'Level'), ...heads),
      results('Won', 'wins'),
      results('Drawn', 'draws'),
      results('Lost', 'losses'),
    ),
    html('p', { class: 'key' }, `A level’s rating is 300 times its number. ${rule}`),
  ];
}
