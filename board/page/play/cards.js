// The notes at the top of the play panel.

/** @import { GameView } from '../lib/types.js' */
import { towerIcon } from '../board/tower.js';
import { greeting } from '../lib/connection.js';
import { html, muted, section } from '../lib/dom.js';
import { copyable } from '../lib/fields.js';
import { planView } from '../lib/plan-view.js';
import { SIDES, capitalise } from '../lib/text.js';
import { variantName } from '../lib/variants.js';

/** The welcome stays until the first few moves have been made. */
const WELCOME_PLIES = 4;

/** @param {GameView} game */
export function welcomeCard({ setup, plies, result, yours, invitation, guest_present: guestIsHere }) {
  if (setup.opening !== 'plain') return null;
  if (plies.length >= WELCOME_PLIES || result || yours.length === 0 || (invitation && !guestIsHere)) return null;
  /** @type {(masses: number[], title: string, text: string) => HTMLElement} */
  const point = (masses, title, text) => {
    const picture = masses.map((mass) => towerIcon({ side: mass > 0 ? 'white' : 'black', mass: Math.abs(mass) }));
    return html('li', {}, html('span', {}, ...picture), html('p', {}, html('strong', {}, `${title} `), text));
  };
  return html(
    'section',
    { class: 'section welcome', 'data-key': 'welcome' },
    html('h2', {}, 'Take every enemy tower'),
    html(
      'ul',
      {},
      point([1, 1], 'Merge to grow.', 'A tower travels as many steps as its mass.'),
      point([3, -2], 'Land on an enemy', 'and its mass becomes yours.'),
      point([4, 4], 'Two 4s side by side', 'give birth to new towers.'),
    ),
    html('a', { class: 'button', href: '#/learn' }, 'Learn it all in five minutes'),
  );
}

/** @param {GameView} game */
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
    isLocal() && muted(advice),
  );
}

/** @param {GameView} game */
export function planCards({ plans, result }) {
  return SIDES.map((side) => {
    const plan = plans[side];
    return plan && !result && section(`${capitalise(side)}’s plan`, planView(plan));
  });
}

/** @param {GameView} game */
export function variantCard({ setup: { variant } }) {
  return variant !== 'standard' && section('Variant', html('p', {}, variantName(variant)));
}

/** @param {GameView} game */
export function resultCard({ result, yours }) {
  if (!result) return null;
  const { winner } = result;
  const personal = yours.length === 1 && (yours[0] === winner ? 'You win!' : 'You lose');
  return html(
    'section',
    { class: 'section result', 'data-key': 'result' },
    winner && towerIcon({ side: winner, mass: 8 }),
    html('h2', {}, winner ? personal || `${capitalise(winner)} wins` : 'A draw'),
    muted(result.words),
  );
}
