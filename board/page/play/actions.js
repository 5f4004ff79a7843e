// The buttons of a game.

/** @import { ButtonOptions, Child } from '../lib/dom.js' */
/** @import { GameView, Rematch, Setup } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { ask, greeting } from '../lib/connection.js';
import { askFirst } from '../lib/dialog.js';
import { button, html, icon } from '../lib/dom.js';
import { analysisLink } from '../lib/links.js';
import { sideButtons } from './opening.js';
import { nextLevel, seatName } from './seats.js';

/** @type {(label: string, action: () => unknown, options: ButtonOptions) => HTMLElement} */
const tool = (label, action, options) => button(label, action, { look: 'tool', ...options });

/**
 * What can be done in the game now.
 * @param {GamePage} page
 * @param {GameView} game
 * @returns {Child[]}
 */
export function tools(page, game) {
  const { yours, paused, by_link: byLink } = game;
  // Between two browsers the other player must agree.
  const propose = (/** @type {string} */ offer) => () => (byLink ? page.act('offer', { offer }) : page.act(offer));
  const plays = yours.length > 0;
  const takeBack = plays && tool('Take back', propose('take_back'), { icon: 'back', disabled: !game.can_take_back });
  const flip = tool('Flip', () => page.stage.flip(), { icon: 'flip' });
  // On a small phone the next level's button needs the room of one tool.
  if (game.result) return [takeBack, !nextLevel(game) && flip, ...afterwards(page, game)];
  if (game.opening.your_choice) {
    return [...sideButtons((side) => page.act('choose', { side })), game.can_take_back ? takeBack : flip];
  }

  const askToSwap = () => askFirst('Swap sides for the rest of this game?', 'Swap sides', propose('swap'));
  const pause = () => page.act(paused ? 'resume' : 'pause');
  const resign = () => askFirst('Resign this game?', 'Resign', () => page.act('resign'));
  return [
    takeBack,
    plays && !byLink && tool('Hint', () => page.hint(), { icon: 'hint', disabled: !game.your_move }),
    byLink && tool('Offer draw', propose('draw'), { icon: 'draw' }),
    yours.length < 2 &&
      tool('Swap sides', byLink ? propose('swap') : askToSwap, { icon: 'swap', disabled: !game.can_swap }),
    flip,
    (!plays || paused) && tool(paused ? 'Go on' : 'Pause', pause, { icon: paused ? 'play' : 'pause', key: 'pause' }),
    plays && tool('Resign', resign, { icon: 'flag' }),
  ];
}

/** @param {Setup} setup */
const start = async (setup) => (location.hash = `#/play/${await ask('create', { setup })}`);

/**
 * @param {GamePage} page
 * @param {GameView} game which is over
 */
function afterwards(page, game) {
  const { next_game: setup, rematch: agreed, by_link: byLink } = game;
  const rematch = () => {
    if (agreed) return goToRematch(agreed);
    return byLink ? page.act('offer', { offer: 'rematch' }) : start(setup);
  };
  const next = nextLevel(game);
  const address = linkToGame(page, game, { review: 'yes' });
  const review = html(
    'a',
    { class: 'button tool', href: address, 'aria-label': 'Review the game' },
    icon('chart'),
    'Review',
  );
  return [
    game.plies.length > 0 && review,
    next ? tool('Rematch', rematch, { icon: 'again' }) : button('Rematch', rematch, { look: 'primary' }),
    next && button(`Play level ${next.level}`, () => start(next.setup), { look: 'primary' }),
  ];
}

/** @param {Rematch} rematch */
export function goToRematch({ game, invitation }) {
  if (greeting().invited_to) location.assign(`/?invite=${invitation}`);
  else location.hash = `#/play/${game}`;
}

/**
 * The ways out of this game.
 * @param {GamePage} page
 * @param {GameView} game
 */
export function gameButtons(page, game) {
  if (greeting().invited_to) return [];
  const openSetup = async () => (await import('./setup.js')).openSetup();
  const openGames = async () => (await import('./games.js')).openGames(page);
  const analyse = async () => {
    // The analysis board gives the same help as a hint.
    if (!game.result && game.yours.length > 0 && game.plies.length > 0) await page.act('hint');
    location.hash = linkToGame(page, game);
  };
  return [
    button('New game', openSetup, { icon: 'plus', look: 'primary' }),
    button('Games', openGames, { icon: 'list' }),
    (!game.by_link || Boolean(game.result)) && button('Analyse', analyse, { icon: 'search' }),
  ];
}

/**
 * The link names its analysis after the game as it stands, so that a second visit finds the first one's work.
 * @param {GamePage} page
 * @param {GameView} game
 * @param {Record<string, string>} more
 */
function linkToGame(page, game, more = {}) {
  const { setup, result, yours, revision, opening, started } = game;
  const outcome = result ? { white: '1-0', black: '0-1', none: '1/2-1/2' }[result.winner ?? 'none'] : '*';
  const tags = {
    ...(started && { Date: pgnDate(new Date(started * 1000)) }),
    White: seatName(game, 'white'),
    Black: seatName(game, 'black'),
    Result: outcome,
    ...(setup.clock && { TimeControl: `${setup.clock.seconds}+${setup.clock.increment}` }),
    ...opening.tags,
  };
  const view = { analysis: page.id + revision.toString(16), bottom: String(yours) === 'black' ? 'black' : 'white' };
  return analysisLink(page.placeAfter(game), { ...tags, ...view, ...more });
}

/** @param {Date} date */
const pgnDate = (date) =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, '0')).join('.');
