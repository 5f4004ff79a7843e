// The buttons under the moves.

/** @import { Table } from '../lib/types.js' */
/** @import { Sitting } from './play.js' */
import { greeting } from '../lib/connection.js';
import { askFirst } from '../lib/dialog.js';
import { button, html } from '../lib/dom.js';
import { linkToGame } from './cards.js';

/**
 * @param {Sitting} sitting
 * @param {Table} table
 */
export function actionBar(sitting, table) {
  /** @type {(label: string, icon: Parameters<typeof button>[2] & {}, action: () => unknown) => HTMLElement} */
  const tool = (label, options, action) => button(label, action, { look: 'tool', ...options });
  const over = Boolean(table.result);
  const flip = tool('Flip', { icon: 'flip' }, () => sitting.stage.flip());
  const resign = tool('Resign', { icon: 'flag', disabled: over }, () =>
    askFirst('Resign this game?', 'Resign', () => sitting.act('resign')),
  );
  if (greeting().invited_to) return [flip, resign];

  const pause = tool(table.paused ? 'Go on' : 'Pause', { icon: table.paused ? 'play' : 'pause', disabled: over }, () =>
    sitting.act(table.paused ? 'resume' : 'pause'),
  );
  const plays = table.yours.length > 0;
  const openSetup = async () => (await import('./setup.js')).openSetup();
  const openGames = async () => (await import('./games.js')).openGames();
  return [
    plays && tool('Take back', { icon: 'back', disabled: !table.can_take_back }, () => sitting.act('take_back')),
    plays && tool('Hint', { icon: 'hint', disabled: !table.your_move }, () => sitting.hint()),
    table.yours.length < 2 && tool('Swap sides', { icon: 'swap', disabled: over }, () => sitting.act('swap')),
    flip,
    (!plays || table.paused) && pause,
    plays && resign,
    html('hr'),
    button('New game', openSetup, { icon: 'plus', look: 'primary' }),
    button('Games', openGames, { icon: 'list' }),
    button('Analyse', () => (location.hash = linkToGame(table)), { icon: 'search' }),
  ];
}
