// The dialog for a new game.

/** @import { EngineSeat, Place, Seat, Setup } from '../lib/types.js' */
import { ask, greeting, reasonOf } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { fill, html } from '../lib/dom.js';
import { field, number, segments, select, slider, toggle } from '../lib/fields.js';
import { capitalise } from '../lib/notation.js';
import { PLANS } from '../lib/plan-view.js';
import { recall, remember } from '../lib/storage.js';
import { variantField } from '../lib/variant-field.js';
import { newEngineSeat } from './seats.js';

/**
 * @typedef {object} Wishes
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
  /** @type {Wishes} */
  const wishes = recall('wishes', { ...first, party: false });
  const seats = html('div', { class: 'stack' }, ...seatFields(wishes));
  const fault = html('p', { class: 'fault', role: 'alert' });

  /** @param {SubmitEvent} event */
  const start = async (event) => {
    event.preventDefault();
    try {
      location.hash = `#/play/${await ask('create', { setup: toSetup(wishes, from) })}`;
      remember('wishes', wishes);
    } catch (error) {
      fault.textContent = reasonOf(error);
    }
  };
  const form = html(
    'form',
    { class: 'stack', onsubmit: start },
    segments('Opponent', OPPONENTS, wishes.opponent, (opponent) =>
      fill(seats, ...seatFields(Object.assign(wishes, { opponent }))),
    ),
    seats,
    ...clockFields(wishes),
    !from && variantField(wishes.variant, (variant) => (wishes.variant = variant)),
    toggle('Party mode: every second move is made at random', wishes.party, (party) => (wishes.party = party)),
    fault,
    html('footer', {}, html('button', { class: 'button primary', autofocus: true }, 'Start')),
  );
  openDialog(from ? 'Play from this position' : 'New game', form);
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const labelled = (label, control) => html('div', { class: 'field' }, html('span', {}, label), control);

/** @param {Wishes} wishes */
function seatFields(wishes) {
  const [rival, white] = wishes.engines;
  if (wishes.opponent === 'person') return [];
  if (wishes.opponent === 'engines') {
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
    segments('You play', sides, wishes.side, (chosen) => (wishes.side = chosen)),
  );
  return wishes.opponent === 'engine' ? [side, ...engineFields(rival)] : [side];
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
    field(
      'Plan',
      select('Plan', plans, seat.plan, (plan) => (seat.plan = plan)),
    ),
  ];
}

/** @param {Wishes} wishes */
function clockFields(wishes) {
  const custom = html(
    'div',
    { class: 'numbers', hidden: wishes.clock !== 'custom' },
    number('Minutes', { min: 0.05, max: 600, step: 'any', value: wishes.minutes }, (value) => (wishes.minutes = value)),
    number('Seconds a move', { min: 0, max: 600, value: wishes.increment }, (value) => (wishes.increment = value)),
  );
  const presets = segments('Clock', CLOCKS, wishes.clock, (clock) => {
    wishes.clock = clock;
    custom.hidden = clock !== 'custom';
  });
  return [labelled('Clock', presets), custom];
}

/**
 * @param {Wishes} wishes
 * @param {Place} [from]
 * @returns {Setup}
 */
function toSetup(wishes, from) {
  const { opponent, side, engines, clock, party } = wishes;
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
  const [minutes, increment] = clock === 'custom' ? [wishes.minutes, wishes.increment] : clock.split('+').map(Number);
  return {
    variant: from?.variant ?? wishes.variant,
    start: from?.position ?? 'startpos',
    white,
    black,
    clock: clock === 'none' ? null : { seconds: Math.round(minutes * 60), increment },
    party,
  };
}
