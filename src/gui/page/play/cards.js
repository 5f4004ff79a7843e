// The notes at the top of the play panel.

/** @import { Table } from '../lib/types.js' */
import { towerIcon } from '../board/tower.js';
import { ask, greeting } from '../lib/connection.js';
import { button, html, section } from '../lib/dom.js';
import { copyable } from '../lib/fields.js';
import { analysisLink } from '../lib/links.js';
import { SIDES, capitalise, positionText } from '../lib/notation.js';
import { planView } from '../lib/plan-view.js';
import { seatName } from './seats.js';

/** The welcome stays until the first few moves have been made. */
const WELCOME_PLIES = 6;

/** @param {Table} table */
export function welcomeCard({ plies, result, yours, invitation, guest_present: guestIsHere }) {
  if (plies.length >= WELCOME_PLIES || result || yours.length === 0 || (invitation && !guestIsHere)) return null;
  /** @type {(masses: number[], title: string, text: string) => HTMLElement} */
  const point = (masses, title, text) => {
    const picture = masses.map((mass) => towerIcon({ side: mass > 0 ? 'white' : 'black', mass: Math.abs(mass) }));
    return html('li', {}, html('span', {}, ...picture), html('p', {}, html('strong', {}, `${title} `), text));
  };
  return html(
    'section',
    { class: 'section welcome' },
    html('h2', {}, 'Take every enemy tower'),
    html(
      'ul',
      {},
      point([1, 1], 'Merge to grow.', 'A tower travels as many steps as its mass.'),
      point([3, -2], 'Land on an enemy', 'and its mass becomes yours.'),
      point([4, 4], 'Two 4s side by side', 'give birth to new towers.'),
    ),
    html('a', { class: 'button', href: '#/learn' }, 'Learn it all in three minutes'),
  );
}

/** @param {Table} table */
export function invitationCard({ invitation, guest_present: guestIsHere, result }) {
  if (!invitation || guestIsHere || result) return null;
  const link = new URL(`/?invite=${invitation}`, location.href);
  const isLocal = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(link.hostname);
  if (isLocal()) link.hostname = greeting().public_host ?? link.hostname;
  const advice =
    'It works on this computer only. For another, start the board with --host and this computer’s address.';
  return section(
    'Invite your friend',
    html('p', {}, 'Whoever opens this link plays the other side.'),
    copyable('invitation link', link.href),
    isLocal() && html('p', { class: 'muted' }, advice),
  );
}

/** @param {Table} table */
export function planCards({ plans, result }) {
  return SIDES.map((side) => {
    const plan = plans[side];
    return plan && !result && section(`${capitalise(side)}’s plan`, planView(plan, false));
  });
}

/**
 * @param {Table} table
 * @param {Record<string, string>} more
 */
export function linkToGame({ setup, fen, plies, result }, more = {}) {
  const outcome = result ? { white: '1-0', black: '0-1', none: '1/2-1/2' }[result.winner ?? 'none'] : '*';
  const tags = { White: seatName(setup.white), Black: seatName(setup.black), Result: outcome };
  return analysisLink({ variant: setup.variant, position: positionText(fen, plies) }, { ...tags, ...more });
}

/** @param {Table} table */
export function resultCard(table) {
  const { result, yours, setup } = table;
  if (!result) return null;
  const winner = result.winner && (String(yours) === result.winner ? 'You win!' : `${capitalise(result.winner)} wins`);
  const rematch = async () => {
    location.hash = `#/play/${await ask('create', { setup: { ...setup, white: setup.black, black: setup.white } })}`;
  };
  const review = html('a', { class: 'button', href: linkToGame(table, { review: 'yes' }) }, 'Review the game');
  return html(
    'section',
    { class: 'section result' },
    result.winner && towerIcon({ side: result.winner, mass: 8 }),
    html('h2', {}, winner ?? 'A draw'),
    html('p', { class: 'muted' }, `${result.text}.`),
    !greeting().invited_to && html('div', { class: 'row' }, button('Rematch', rematch, { look: 'primary' }), review),
  );
}
