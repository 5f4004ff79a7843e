// The dialog for a new game.

/** @import { EngineSeat, Place, Seat, Setup } from '../lib/types.js' */
import { ask, greeting, reasonOf } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { fill, html, muted, patch } from '../lib/dom.js';
import { field, number, numberGroup, segments, select, showGroup, slider, toggle } from '../lib/fields.js';
import { PLANS } from '../lib/plan-view.js';
import { recall, remember } from '../lib/storage.js';
import { capitalise } from '../lib/text.js';
import { variantField } from '../lib/variant-field.js';
import { variantName, withoutKeys } from '../lib/variants.js';
import { swapRule } from './opening.js';
import { TOP_LEVEL, newEngineSeat } from './seats.js';

/**
 * @typedef {object} Options
 * @property {string} opponent a key of `OPPONENTS`
 * @property {string} side
 * @property {EngineSeat[]} engines the opponent, and for a game of engines White
 * @property {string} variant
 * @property {string} clock a key of `CLOCKS`
 * @property {number} minutes
 * @property {number} increment
 * @property {boolean} party
 * @property {string | null} [opening] a key of `OPENINGS`, if the user has chosen another than the usual one
 * @property {number} [offerPlies]
 */

const OPPONENTS = { engine: 'Engine', person: 'Friend here', guest: 'Friend by link', engines: 'Two engines' };
const CLOCKS = { none: 'None', '3+2': '3+2', '5+3': '5+3', '15+10': '15+10', custom: 'Other' };
const OPENINGS = { plain: 'Plain', swap: 'Swap', lot: 'By lot' };
/** @type {Record<string, string>} */
const OPENING_NOTES = {
  plain: 'White moves first. Between strong players that nearly wins.',
  lot: 'The first few moves are drawn from the level openings.',
};
const OFFERS = { 1: 'One move', 3: 'Three moves' };
/** From this level on, the engine makes the first move's advantage tell. */
const FIRST_SWAP_LEVEL = 7;

/** @param {Place} [from] a position to play from, in place of the start */
export function openSetup(from) {
  const engines = [newEngineSeat(), newEngineSeat()];
  const first = {
    opponent: 'engine',
    side: 'white',
    engines,
    variant: 'standard',
    clock: 'none',
    minutes: 10,
    increment: 0,
  };
  /** @type {Options} */
  const options = recall('wishes', { ...first, party: false });
  const [engineBox, seats] = [html('div', { class: 'stack' }), html('div', { class: 'stack' })];
  // The usual opening depends on the opponent and the level, and what the seats are called depends on the opening.
  /** @type {() => unknown} */
  const showSeats = () => patch(seats, ...(from ? [] : openingFields(options, showSeats)), sideField(options, from));
  const showOpponent = () => {
    fill(engineBox, ...opponentFields(options, showSeats));
    showSeats();
  };
  showOpponent();
  const fault = html('p', { class: 'fault', role: 'alert' });

  /** @param {SubmitEvent} event */
  const start = async (event) => {
    event.preventDefault();
    try {
      location.hash = `#/play/${await ask('create', { setup: toSetup(options, from) })}`;
      remember('wishes', options);
    } catch (error) {
      fault.textContent = withoutKeys(reasonOf(error));
    }
  };
  const offered = Object.entries(OPPONENTS).filter(([key]) => key !== 'guest' || greeting().invitations);
  const form = html(
    'form',
    { class: 'stack', onsubmit: start },
    segments('Opponent', Object.fromEntries(offered), options.opponent, (opponent) => {
      options.opponent = opponent;
      showOpponent();
    }),
    engineBox,
    seats,
    ...clockFields(options),
    from
      ? muted(`Variant: ${variantName(from.variant)}`)
      : variantField(options.variant, (variant) => (options.variant = variant)),
    toggle('Party mode: every second move is made at random', options.party, (party) => (options.party = party)),
    fault,
    html('footer', {}, html('button', { class: 'button primary', autofocus: true }, 'Start')),
  );
  openDialog(from ? 'Play from this position' : 'New game', form);
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const labelled = (label, control) =>
  html('div', { class: 'field', 'data-key': label }, html('span', {}, label), control);

/** @type {(text: string) => HTMLElement} */
const note = (text) => html('small', { class: 'note' }, text);

/** @param {Options} options */
function usualOpening({ opponent, engines }) {
  const playing = { engine: engines.slice(0, 1), engines }[opponent] ?? [];
  return playing.every(({ level }) => level >= FIRST_SWAP_LEVEL) ? 'swap' : 'plain';
}

/** @type {(options: Options, from?: Place) => string} a game from another position opens plainly */
const openingOf = (options, from) => (from ? 'plain' : (options.opening ?? usualOpening(options)));

/**
 * @param {Options} options
 * @param {() => unknown} changed
 */
function openingFields(options, changed) {
  const choose = (/** @type {string} */ opening) => {
    options.opening = opening === usualOpening(options) ? null : opening;
    changed();
  };
  const lengthen = (/** @type {string} */ plies) => {
    options.offerPlies = Number(plies);
    changed();
  };
  const [opening, plies] = [openingOf(options), options.offerPlies ?? 1];
  return [
    labelled('Opening', segments('Opening', OPENINGS, opening, choose)),
    opening === 'swap' && labelled('Offer', segments('Offer', OFFERS, String(plies), lengthen)),
    note(OPENING_NOTES[opening] ?? swapRule(plies)),
  ];
}

/**
 * @param {Options} options
 * @param {Place} [from]
 */
function sideField(options, from) {
  if (options.opponent === 'person' || options.opponent === 'engines') return null;
  const [label, white, black] =
    openingOf(options, from) === 'swap' ? ['You', 'Offer', 'Choose'] : ['You play', 'White', 'Black'];
  const sides = { white, random: 'Random', black };
  return labelled(
    label,
    segments(label, sides, options.side, (chosen) => (options.side = chosen)),
  );
}

/**
 * @param {Options} options
 * @param {() => unknown} levelChanged
 */
function opponentFields({ opponent, engines: [rival, white] }, levelChanged) {
  if (opponent !== 'engines') return opponent === 'engine' ? engineFields(rival, levelChanged) : [];
  return [
    html('h3', {}, 'White'),
    ...engineFields(white, levelChanged),
    html('h3', {}, 'Black'),
    ...engineFields(rival, levelChanged),
    html('hr'),
  ];
}

/**
 * @param {EngineSeat} seat
 * @param {() => unknown} levelChanged
 */
function engineFields(seat, levelChanged) {
  const { engines } = greeting();
  if (!engines.includes(seat.engine)) seat.engine = engines[0];
  /** @type {[string, string][]} */
  const plans = ['auto', ...Object.keys(PLANS)].map((plan) => [
    plan,
    plan === 'auto' ? 'Its own choice' : capitalise(plan),
  ]);
  const engine = select(
    'Engine',
    engines.map((name) => [name, name]),
    seat.engine,
    (name) => (seat.engine = name),
  );
  return [
    engines.length > 1 && field('Engine', engine),
    slider('Level', { min: 1, max: TOP_LEVEL, value: seat.level }, (level) => {
      seat.level = level;
      levelChanged();
    }),
    slider('Risk', { min: 0, max: 100, step: 5, value: seat.risk }, (risk) => (seat.risk = risk)),
    note('Level 1 is for beginners and 10 is full strength. Risk 0 is its soundest play, and 100 its wildest.'),
    field(
      'Plan',
      select('Plan', plans, seat.plan, (plan) => (seat.plan = plan)),
    ),
  ];
}

/** @param {Options} options */
function clockFields(options) {
  const custom = numberGroup(
    options.clock === 'custom',
    number(
      'Minutes',
      { min: 0.05, max: 600, step: 'any', value: options.minutes },
      (value) => (options.minutes = value),
    ),
    number('Seconds a move', { min: 0, max: 600, value: options.increment }, (value) => (options.increment = value)),
  );
  const presets = segments('Clock', CLOCKS, options.clock, (clock) => {
    options.clock = clock;
    showGroup(custom, clock === 'custom');
  });
  return [labelled('Clock', presets), note('Minutes each, + seconds added after each move.'), custom];
}

/**
 * @param {Options} options
 * @param {Place} [from]
 * @returns {Setup}
 */
function toSetup(options, from) {
  const { opponent, side, engines, clock, party } = options;
  /** @type {Seat} */
  const person = { kind: 'person' };
  /** @type {Record<string, Seat[]>} */
  const pairs = {
    engine: [person, engines[0]],
    person: [person, person],
    guest: [person, { kind: 'guest' }],
    engines: [engines[1], engines[0]],
  };
  const swapped = opponent !== 'engines' && (side === 'black' || (side === 'random' && Math.random() < 0.5));
  const [white, black] = swapped ? pairs[opponent].reverse() : pairs[opponent];
  const [minutes, increment] = clock === 'custom' ? [options.minutes, options.increment] : clock.split('+').map(Number);
  return {
    variant: from?.variant ?? options.variant,
    start: from?.position ?? 'startpos',
    white,
    black,
    clock: clock === 'none' ? null : { seconds: Math.round(minutes * 60), increment },
    party,
    opening: openingOf(options, from),
    offer_plies: options.offerPlies ?? 1,
  };
}
