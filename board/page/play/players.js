// The two players' strips: name, mass and clock.

/** @import { Side, GameView } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { towerIcon } from '../board/tower.js';
import { fill, html } from '../lib/dom.js';
import { opponent, plural } from '../lib/text.js';
import { offerBar } from './offers.js';
import { aidsText } from './record.js';
import { playerName } from './seats.js';
import { latest } from './status.js';

/**
 * @param {GamePage} page
 * @param {GameView} game
 */
export function showPlayers(page, game) {
  const { above, below, board } = page.stage;
  const near = board.geometry.flipped ? 'black' : 'white';
  fill(above, strip(page, game, opponent(near)));
  fill(below, strip(page, game, near));
}

/**
 * @param {GamePage} page
 * @param {GameView} game
 * @param {Side} side
 */
function strip(page, game, side) {
  const name = html('div', {}, html('strong', {}, playerName(game, side)), html('small', {}, details(game, side)));
  return html(
    'div',
    { class: latest(game).turn === side && !game.result ? 'player to-move' : 'player', 'data-side': side },
    ...(offerBar(page, game, side) ?? [towerIcon({ side, mass: 3 }), name]),
    game.clocks && page.clock.faces[side],
  );
}

/**
 * @param {GameView} game
 * @param {Side} side
 */
function details(game, side) {
  const towers = [...latest(game).towers.values()];
  const massOf = (/** @type {Side} */ owner) =>
    towers.reduce((sum, tower) => sum + (tower.side === owner ? tower.mass : 0), 0);
  const lead = massOf(side) - massOf(opponent(side));
  const { kind } = game.setup[side];
  const present = { engine: true, guest: game.guest_present, person: game.host_present }[kind];
  const helped = kind === 'person' && game.engine_help;
  const notes = [
    `Mass ${massOf(side)}${lead > 0 ? `, ${lead} ahead` : ''}`,
    !present && 'not here',
    helped && `asked the engine about ${plural(helped, 'position')}`,
    kind === 'person' && game.setup[opponent(side)].kind === 'engine' && aidsText(game.aids),
  ];
  return notes.filter(Boolean).join(' · ');
}
