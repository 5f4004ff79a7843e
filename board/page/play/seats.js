// Who can sit at a board, and what they are called.

/** @import { EngineSeat, Seat, Setup, Side, GameView } from '../lib/types.js' */
import { greeting } from '../lib/connection.js';
import { capitalise, opponent } from '../lib/text.js';

/** Gentle enough for someone who has just learned the rules. */
const FIRST_LEVEL = 2;

/** @type {() => EngineSeat} */
export const newEngineSeat = () => ({
  kind: 'engine',
  engine: greeting().engines[0],
  level: FIRST_LEVEL,
  plan: 'auto',
  risk: 0,
});

/** @type {() => Setup} */
export const firstGame = () => ({
  variant: 'standard',
  start: 'startpos',
  white: { kind: 'person' },
  black: newEngineSeat(),
  clock: null,
  party: false,
  opening: 'plain',
  offer_plies: 1,
});

/** @param {Seat} seat */
export function seatName(seat) {
  return seat.kind === 'engine'
    ? `${seat.engine}, level ${seat.level}`
    : { person: 'Person', guest: 'Guest' }[seat.kind];
}

/**
 * A player's name as this browser's user would say it.
 * @param {GameView} game
 * @param {Side} side
 */
export function playerName({ setup, yours }, side) {
  const seat = setup[side];
  if (seat.kind === 'engine') return seatName(seat);
  if (!yours.includes(side)) return 'Your friend';
  return yours.includes(opponent(side)) ? capitalise(side) : 'You';
}
