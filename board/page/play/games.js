// The list of saved games.

/** @import { Result, Setup } from '../lib/types.js' */
import { ask } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { html } from '../lib/dom.js';
import { dateText, plural } from '../lib/text.js';
import { variantName } from '../lib/variants.js';
import { seatName } from './seats.js';

/** @typedef {{id: string, setup: Setup, plies: number, result: Result | null, saved: number}} Summary */

/** @param {Summary} game */
function entry({ id, setup, plies, result, saved }) {
  const length = plural(Math.ceil(plies / 2), 'move');
  const details = [dateText(saved), variantName(setup.variant), length, result?.text ?? 'Unfinished'];
  const players = html('strong', {}, `${seatName(setup.white)} – ${seatName(setup.black)}`);
  return html('a', { class: 'listed', href: `#/play/${id}` }, players, html('small', {}, details.join(' · ')));
}

export async function openGames() {
  /** @type {Summary[]} */
  const games = await ask('games');
  const list = html('div', { onclick: () => dialog.close() }, ...games.map(entry));
  const dialog = openDialog(
    'Your games',
    games.length ? list : html('p', {}, 'Each game appears here after its first move.'),
  );
}
