// A fair opening as it goes: what to say, and the buttons that choose a side.

/** @import { GameView, Side } from '../lib/types.js' */
import { button, html, muted, section } from '../lib/dom.js';
import { SIDES, capitalise, opponent, plural } from '../lib/text.js';

/** The card stays for so many plies after the opening. */
const CARD_PLIES = 4;

/** @param {(side: Side) => unknown} choose */
export function sideButtons(choose) {
  return SIDES.map((side) => button(`Play ${capitalise(side)}`, () => choose(side), { look: 'primary' }));
}

/** @param {GameView} game */
function offerTask({ opening, plies }) {
  if (opening.plies === 1) return 'Offer a level first move for White.';
  return `Your offer: move ${plies.length + 1} of ${opening.plies}, for ${capitalise(SIDES[plies.length % 2])}.`;
}

/** @param {number} plies of the offer */
export const swapRule = (plies) =>
  plies === 1
    ? 'One player makes White’s first move. The other then chooses a side, and Black moves.'
    : `One player makes the first ${plies} moves, for both sides. The other then chooses a side.`;

/**
 * What the opening is waiting for, if anything.
 * @param {GameView} game
 */
export function openingStatus(game) {
  const { opening, your_move: isYourMove, yours } = game;
  const { step, your_choice: isYours } = opening;
  if (step === 'draw') return 'Drawing a level opening…';
  if (step === 'offer') return isYourMove ? offerTask(game) : 'Waiting for the offer…';
  if (step !== 'choice') return null;
  if (!isYours) return yours.length ? 'Your opponent is choosing a side…' : 'A side is being chosen…';
  return yours.length === 2 ? 'The other player now chooses a side.' : 'Choose your side.';
}

/**
 * Says which side was chosen, until the next move.
 * @param {GameView} game
 */
export function choiceMade({ opening, plies, yours }) {
  const { chosen } = opening;
  if (!chosen || plies.length > opening.plies || yours.length !== 1) return '';
  return yours[0] === chosen ? '' : `Your opponent chose ${capitalise(chosen)}. `;
}

/** @param {GameView} game */
export function openingCard({ setup, opening, plies, result, yours }) {
  if (setup.opening === 'plain' || result || plies.length >= opening.plies + CARD_PLIES) return null;
  if (setup.opening === 'lot') {
    const drawn = `The first ${plural(opening.plies, 'half-move')} were drawn by lot, and leave the game about level.`;
    return opening.plies > 0 && section('A level opening', muted(drawn));
  }
  const { chosen } = opening;
  if (!chosen) {
    const advice = muted('An offer that favours either side helps the chooser.');
    return section('The swap', html('p', {}, swapRule(opening.plies)), advice);
  }
  const [chooser, offerer] = [chosen, opponent(chosen)].map(capitalise);
  const outcome =
    yours.length !== 1
      ? `The chooser plays ${chooser}, and whoever made the offer plays ${offerer}.`
      : yours[0] === chosen
        ? `You chose ${chooser}.`
        : `Your opponent chose ${chooser}, so you play ${offerer}.`;
  return section('The swap', html('p', {}, outcome));
}
