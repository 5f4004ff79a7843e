// The buttons of a game.

/** @import { ButtonOptions, Child } from '../lib/dom.js' */
/** @import { GameView, Rematch } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { ask, greeting } from '../lib/connection.js';
import { askFirst } from '../lib/dialog.js';
import { button, html } from '../lib/dom.js';
import { analysisLink } from '../lib/links.js';
import { sideButtons } from './opening.js';
import { seatName } from './seats.js';

/** @type {Record<string, string>} */
const OFFERS = { take_back: 'a take-back', swap: 'to swap sides', draw: 'a draw', rematch: 'a rematch' };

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
  if (game.offer) return offerBar(page, game.offer);
  // Between two browsers the other player must agree.
  const propose = (/** @type {string} */ offer) => () => (byLink ? page.act('offer', { offer }) : page.act(offer));
  const plays = yours.length > 0;
  const takeBack = plays && tool('Take back', propose('take_back'), { icon: 'back', disabled: !game.can_take_back });
  const flip = tool('Flip', () => page.stage.flip(), { icon: 'flip' });
  if (game.result) return [takeBack, flip, ...afterwards(page, game)];
  if (game.opening.your_choice) {
    return [...sideButtons((side) => page.act('choose', { side })), game.can_take_back ? takeBack : flip];
  }

  const pause = () => page.act(paused ? 'resume' : 'pause');
  const resign = () => askFirst('Resign this game?', 'Resign', () => page.act('resign'));
  return [
    takeBack,
    plays && !byLink && tool('Hint', () => page.hint(), { icon: 'hint', disabled: !game.your_move }),
    byLink && tool('Offer draw', propose('draw'), { icon: 'draw' }),
    yours.length < 2 && tool('Swap sides', propose('swap'), { icon: 'swap' }),
    flip,
    (!plays || paused) && tool(paused ? 'Go on' : 'Pause', pause, { icon: paused ? 'play' : 'pause', key: 'pause' }),
    plays && tool('Resign', resign, { icon: 'flag' }),
  ];
}

/**
 * @param {GamePage} page
 * @param {NonNullable<GameView['offer']>} offer
 */
function offerBar(page, { kind, yours }) {
  const wants = kind === 'take_back' || kind === 'swap' ? 'ask' : 'offer';
  const verb = kind === 'take_back' ? ' for' : '';
  const words = yours ? `You ${wants}${verb} ${OFFERS[kind]}.` : `Your friend ${wants}s${verb} ${OFFERS[kind]}.`;
  return [
    html('p', { class: 'offer', role: 'status' }, words),
    !yours && button('Accept', () => page.act('accept', { offer: kind }), { look: 'primary' }),
    button(yours ? 'Withdraw' : 'Decline', () => page.act('decline')),
  ];
}

/**
 * @param {GamePage} page
 * @param {GameView} game which is over
 */
function afterwards(page, game) {
  const { next_game: setup, rematch: agreed, by_link: byLink } = game;
  const rematch = async () => {
    if (agreed) return goToRematch(agreed);
    if (byLink) return page.act('offer', { offer: 'rematch' });
    location.hash = `#/play/${await ask('create', { setup })}`;
  };
  const review = html('a', { class: 'button', href: linkToGame(page, game, { review: 'yes' }) }, 'Review the game');
  return [button('Rematch', rematch, { look: 'primary' }), !greeting().invited_to && game.plies.length > 0 && review];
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
  const openGames = async () => (await import('./games.js')).openGames();
  const analyse = () => (location.hash = linkToGame(page, game));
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
  const { setup, result, yours, revision, opening } = game;
  const outcome = result ? { white: '1-0', black: '0-1', none: '1/2-1/2' }[result.winner ?? 'none'] : '*';
  const tags = { White: seatName(setup.white), Black: seatName(setup.black), Result: outcome, ...opening.tags };
  const view = { analysis: page.id + revision.toString(16), bottom: String(yours) === 'black' ? 'black' : 'white' };
  return analysisLink(page.placeAfter(game), { ...tags, ...view, ...more });
}
