// The dialog for a new game.

/** @import { EngineSeat, Place, Seat, Setup } from '../lib/types.js' */
import { ask, greeting, reasonOf } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { fill, html, muted } from '../lib/dom.js';
import { field, number, numberGroup, segments, select, showGroup, slider, toggle } from '../lib/fields.js';
import { PLANS } from '../lib/plan-view.js';
import { recall, remember } from '../lib/storage.js';
import { capitalise } from '../lib/text.js';
import { variantField } from '../lib/variant-field.js';
import { variantName, withoutKeys } from '../lib/variants.js';
import { newEngineSeat } from './seats.js';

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
 */

const OPPONENTS = { engine: 'Engine', person: 'Friend here', guest: 'Friend by link', engines: 'Two engines' };
const CLOCKS = { none: 'None', '3+2': '3+2', '5+3': '5+3', '15+10': '15+10', custom: 'Other' };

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
  const seats = html('div', { class: 'stack' }, ...seatFields(options));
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
    segments('Opponent', Object.fromEntries(offered), options.opponent, (opponent) =>
      fill(seats, ...seatFields(Object.assign(options, { opponent }))),
    ),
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
const labelled = (label, control) => html('div', { class: 'field' }, html('span', {}, label), control);

/** @type {(text: string) => HTMLElement} */
const note = (text) => html('small', { class: 'note' }, text);

/** @param {Options} options */
function seatFields(options) {
  const [rival, white] = options.engines;
  if (options.opponent === 'person') return [];
  if (options.opponent === 'engines') {
    return [
      html('h3', {}, 'White'),
      ...engineFields(white),
      html('h3', {}, 'Black'),
      ...engineFields(rival),
      html('hr'),
    ];
  }
  const sides = { white: 'White', random: 'Random', black: 'Black' };
  const side = labelled(
    'You play',
    segments('You play', sides, options.side, (chosen) => (options.side = chosen)),
  );
  return options.opponent === 'engine' ? [side, ...engineFields(rival)] : [side];
}

/** @param {EngineSeat} seat */
function engineFields(seat) {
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
    slider('Level', { min: 1, max: 10, value: seat.level }, (level) => (seat.level = level)),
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
  };
}
