// How a game stands, in a few words.

/** @import { GameView } from '../lib/types.js' */
import { readFen } from '../lib/fen.js';
import { capitalise } from '../lib/text.js';
import { choiceMade, openingStatus } from './opening.js';

export const GOAL = 'Take every enemy tower';
const TITLE = document.title;

/** @param {GameView} game */
export const latest = ({ plies, fen }) => readFen(plies.at(-1)?.fen ?? fen);

/** @param {GameView} game */
export function status(game) {
  if (game.result) return game.result.words;
  if (game.paused) return 'Paused.';
  // The welcome card says so too, but on a phone that lies under the screen.
  const isNew = game.yours.length > 0 && game.plies.length < game.opening.plies + 2;
  return [openingStatus(game) ?? whoseMove(game), game.warning ?? (isNew && `${GOAL} to win.`)]
    .filter(Boolean)
    .join(' ');
}

/** @param {GameView} game */
function whoseMove(game) {
  const side = capitalise(latest(game).turn);
  if (game.random_next) return `The dice move for ${side}…`;
  if (!game.your_move) return `${choiceMade(game)}${side} is thinking…`;
  const first = game.plies.length < 2 && !game.opening.chosen ? ' Pick up a tower.' : '';
  return choiceMade(game) + (game.yours.length === 1 ? 'Your move.' : `${side} to move.`) + first;
}

/**
 * What to say while the board cannot be heard and the clock was running.
 * @param {GameView} game
 * @returns {[status: string, detail: string]}
 */
export const outOfTouch = ({ by_link: byLink }) => [
  'The board does not answer.',
  `The clock runs on ${byLink ? 'if your friend is still there' : 'if the board has not noticed, or another tab shows the game'}.`,
];

/** @param {GameView | null} game null puts the usual title back */
export function showInTitle(game) {
  const isYours = game?.yours.length === 1 && (game.your_move || game.opening.your_choice);
  document.title = isYours ? `Your turn – ${TITLE}` : TITLE;
}
