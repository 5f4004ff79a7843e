// The notes at the top of the play panel.

/** @import { GameView } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { towerIcon } from '../board/tower.js';
import { greeting } from '../lib/connection.js';
import { button, html, muted, section } from '../lib/dom.js';
import { copyable } from '../lib/fields.js';
import { planView } from '../lib/plan-view.js';
import { SIDES, capitalise } from '../lib/text.js';
import { parameterOf, variantName } from '../lib/variants.js';
import { aidsText, changeText, nameField } from './record.js';
import { GOAL } from './status.js';

/** The welcome stays until the first few moves have been made. */
const WELCOME_PLIES = 4;

/** @param {GameView} game */
export function welcomeCard({ setup, plies, opening, result, yours, invitation, guest_present: guestIsHere }) {
  // Whoever has chosen a fair opening knows the game, but their guest may not.
  if (setup.opening !== 'plain' && !greeting().invited_to) return null;
  if (plies.length >= opening.plies + WELCOME_PLIES || result || yours.length === 0 || (invitation && !guestIsHere))
    return null;
  /** @type {(masses: number[], title: string, text: string) => HTMLElement} */
  const point = (masses, title, text) => {
    const picture = masses.map((mass) => towerIcon({ side: mass > 0 ? 'white' : 'black', mass: Math.abs(mass) }));
    return html('li', {}, html('span', {}, ...picture), html('p', {}, html('strong', {}, `${title} `), text));
  };
  const [range, most] = ['max_range', 'max_mass'].map((name) => parameterOf(setup.variant, name));
  return html(
    'section',
    { class: 'section welcome', 'data-key': 'welcome' },
    html('h2', {}, GOAL),
    html(
      'ul',
      {},
      point([1, 1], 'Merge to grow.', `A tower has as many steps as its mass, up to ${range}. A diagonal one costs 2.`),
      point([3, -2], 'Land on an enemy', `and its mass becomes yours, up to ${most} in all.`),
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

/**
 * A guest has no *Games*, where others give their name.
 * @param {GamePage} page
 * @param {GameView} game
 */
export function nameCard(page, { names, yours, plies, opening, result }) {
  const isWanted = !result && (!names[yours[0]] || plies.length < opening.plies + WELCOME_PLIES);
  const field = nameField(() => page.sign());
  return Boolean(greeting().invited_to) && isWanted && html('div', { class: 'section', 'data-key': 'name' }, field);
}

/**
 * @param {GamePage} page
 * @param {GameView} game
 */
export function deletedCard(page, { deleted }) {
  const back = button('Bring back', () => page.act('delete', { deleted: false }));
  return deleted && !greeting().invited_to && section('Deleted', muted('This game is no longer in your list.'), back);
}

/**
 * @param {GamePage} page
 * @param {GameView} game
 */
export function resultCard({ id, record }, { result, yours, aids, by_link: byLink }) {
  if (!result) return null;
  const change = record?.changes[id];
  const aided = yours.length === 1 && !byLink && aidsText(aids);
  const { winner } = result;
  const personal = yours.length === 1 && (yours[0] === winner ? 'You win!' : 'You lose');
  return html(
    'section',
    { class: 'section result', 'data-key': 'result' },
    winner && towerIcon({ side: winner, mass: 8 }),
    html('h2', {}, winner ? personal || `${capitalise(winner)} wins` : 'A draw'),
    muted(result.words),
    record &&
      change !== undefined &&
      html('strong', {}, `${changeText(change)} for your rating, which is now ${Math.round(record.rating)}.`),
    aided && html('small', {}, `A game ${aided} does not count for your rating.`),
  );
}
