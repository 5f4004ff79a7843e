// Who can sit at a board, and what they are called.

/** @import { EngineSeat, Names, Setup, Side, GameView } from '../lib/types.js' */
import { greeting } from '../lib/connection.js';
import { capitalise, opponent } from '../lib/text.js';

/** Gentle enough for someone who has just learned the rules. */
const FIRST_LEVEL = 2;
export const TOP_LEVEL = 10;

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

/**
 * A player's name in a list or a PGN.
 * @param {{setup: Setup, names: Names}} game
 * @param {Side} side
 */
export function seatName({ setup, names }, side) {
  const seat = setup[side];
  if (seat.kind === 'engine') return `${seat.engine}, level ${seat.level}`;
  return names[side] ?? { person: 'Person', guest: 'Guest' }[seat.kind];
}

/**
 * A player's name as this browser's user would say it.
 * @param {GameView} game
 * @param {Side} side
 */
export function playerName(game, side) {
  const { setup, names, yours } = game;
  if (setup[side].kind === 'engine' || names[side]) return seatName(game, side);
  if (!yours.includes(side)) return 'Your friend';
  return yours.includes(opponent(side)) ? capitalise(side) : 'You';
}

/**
 * The rematch against the next level, if the user has just beaten one.
 * @param {GameView} game
 */
export function nextLevel({ result, yours, next_game: next }) {
  const side = next.white.kind === 'engine' ? 'white' : 'black';
  const rival = next[side];
  if (String(yours) !== result?.winner || rival.kind !== 'engine' || rival.level === TOP_LEVEL) return null;
  const level = rival.level + 1;
  return { level, setup: { ...next, [side]: { ...rival, level } } };
}
