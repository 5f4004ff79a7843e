// The player's record and the list of saved games.

/** @import { Aid, Names, Result, Setup } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
/** @import { PlayerRecord } from './record.js' */
import { drawDiagram } from '../board/diagram.js';
import { ask } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { button, html, muted, patch, row } from '../lib/dom.js';
import { segments } from '../lib/fields.js';
import { SIDES, dateText, plural } from '../lib/text.js';
import { variantName } from '../lib/variants.js';
import { aidsText, changeText, nameField, recordView } from './record.js';
import { seatName } from './seats.js';

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {Setup} setup
 * @property {Names} names
 * @property {number} started in seconds since 1970
 * @property {number} plies
 * @property {string} first_move
 * @property {string} fen the latest position
 * @property {Result | null} result
 * @property {Aid[]} aids
 * @property {boolean} deleted
 */

/** @type {Record<string, string>} */
const OPENINGS = { plain: 'Plain', swap: 'Swap', lot: 'By lot' };
/** A diagram has some hundred elements, so the list grows by so many games at a time. */
const PAGE_LENGTH = 20;

/** @param {Setup} setup */
function clockName({ clock }) {
  if (!clock) return 'No clock';
  const minutes = Number((clock.seconds / 60).toFixed(2));
  return `Clock ${minutes}+${clock.increment}`;
}

/** @param {Summary} game */
const playersOf = (game) => SIDES.map((side) => seatName(game, side)).join(' – ');

/** @param {(string | false)[]} notes */
const line = (notes) => html('small', {}, notes.filter(Boolean).join(' · '));

/**
 * @param {Summary} game
 * @param {number | undefined} change that it made to the rating
 */
function describe(game, change) {
  const { setup, result } = game;
  const variant = setup.variant !== 'standard' && variantName(setup.variant);
  const length = plural(Math.ceil(game.plies / 2), 'move');
  return html(
    'span',
    {},
    html('strong', {}, playersOf(game)),
    line([result?.text ?? 'Unfinished', length, aidsText(game.aids), change !== undefined && changeText(change)]),
    line([dateText(game.started), variant, `${OPENINGS[setup.opening]}: ${game.first_move}`, clockName(setup)]),
  );
}

/** @param {GamePage} page */
export async function openGames(page) {
  /** @type {[Summary[], PlayerRecord]} */
  const [games, record] = await Promise.all([ask('games'), ask('record')]);
  const list = html('div');
  /** @type {Summary[]} a game that is deleted or brought back keeps its row, so that this can be undone */
  let listed = [];
  let length = 0;

  // The game that is on the board already is not loaded again, so nothing else would scroll to it.
  const leave = () => {
    dialog.close();
    page.stage.reveal();
  };
  /** @param {Summary} game */
  const entry = (game) => {
    const { id, setup, deleted } = game;
    const toggle = async () => {
      await ask('act', { game: id, revision: 0, action: 'delete', deleted: !deleted });
      game.deleted = !deleted;
      draw();
    };
    const isBlack = setup.black.kind === 'person' && setup.white.kind !== 'person';
    const diagram = drawDiagram(game.fen, 'The last position', undefined, isBlack);
    const attributes = { class: deleted ? 'listed deleted' : 'listed', href: `#/play/${id}`, onclick: leave };
    return row(
      html('a', attributes, diagram, describe(game, record.changes[id])),
      deleted
        ? button('Bring back', toggle, { icon: 'back', look: 'tool', key: 'delete' })
        : button(`Delete ${playersOf(game)}`, toggle, { icon: 'bin', look: 'bare', key: 'delete' }),
    );
  };
  const draw = () => {
    const more = length < listed.length && button('Show more', lengthen);
    patch(list, ...listed.slice(0, length).map(entry), more, listed.length === 0 && muted('There are none.'));
  };
  const lengthen = () => {
    length += PAGE_LENGTH;
    draw();
  };
  const show = (/** @type {string} */ which) => {
    [listed, length] = [games.filter(({ deleted }) => deleted === (which === 'deleted')), 0];
    lengthen();
  };
  show('kept');
  const lists = games.length
    ? [segments('List', { kept: 'Games', deleted: 'Deleted' }, 'kept', show), list]
    : [muted('Each game appears here after its first move.')];
  const dialog = openDialog(
    'Your games',
    nameField(() => page.sign()),
    ...recordView(record),
    ...lists,
  );
  dialog.classList.add('game-list');
}
