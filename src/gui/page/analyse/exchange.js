// The dialog that brings positions and games in, and gives them out.

/** @import { GameRecord } from '../lib/types.js' */
/** @import { Study } from './analyse.js' */
import { ask, reasonOf } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { button, fill, html } from '../lib/dom.js';
import { copyButton, copyable } from '../lib/fields.js';
import { analysisLink } from '../lib/links.js';
import { gameTitle } from './moves.js';
import { Tree } from './tree.js';

/** As bytes in a JSON list, a file takes up to four times its size in a request. */
const LARGEST_FILE = 1 << 20;

/** @param {Study} study */
export async function openExchange(study) {
  const pgn = await ask('export', { record: study.tree.record() }, study.signal);
  const written = html('textarea', { readonly: true, rows: 5, 'aria-label': 'PGN' }, pgn);
  const href = URL.createObjectURL(new Blob([pgn], { type: 'text/plain' }));
  const download = html('a', { class: 'button', href, download: 'game.pgn' }, 'Download');
  const dialog = openDialog(
    'In and out',
    importer(study, () => dialog.close()),
    html('h3', {}, 'FEN'),
    copyable('FEN', study.node.ply.fen),
    html('h3', {}, 'Link to this position'),
    copyable('link', `${location.origin}/${analysisLink(study.place)}`),
    html('h3', {}, 'PGN'),
    written,
    html('footer', {}, copyButton('PGN', written), download),
  );
  dialog.addEventListener('close', () => URL.revokeObjectURL(href));
}

/**
 * @param {Study} study
 * @param {() => void} done
 */
function importer(study, done) {
  const pasted = html('textarea', {
    rows: 3,
    placeholder: 'Paste a FEN or a PGN',
    'aria-label': 'Paste a FEN or a PGN',
    autofocus: true,
  });
  const outcome = html('div', { class: 'games' });
  const complain = (/** @type {string} */ reason) =>
    fill(outcome, html('p', { class: 'fault', role: 'alert' }, reason));

  /**
   * @param {Uint8Array} content in whatever encoding it was saved
   * @param {number} [game] its place in a file of several
   * @returns {Promise<unknown>}
   */
  const load = async (content, game) => {
    try {
      /** @type {GameRecord | {games: [string, string][][]}} */
      const found = await ask('import', { variant: study.tree.variant, bytes: [...content], game }, study.signal);
      if ('games' in found) {
        const entry = (/** @type {[string, string][]} */ tags, /** @type {number} */ index) =>
          html(
            'button',
            { type: 'button', class: 'listed', onclick: () => load(content, index) },
            `${index + 1}. ${gameTitle(tags)}`,
          );
        return fill(outcome, html('h3', {}, 'Which game?'), ...found.games.map(entry));
      }
      study.load(new Tree(found));
      return done();
    } catch (error) {
      return complain(reasonOf(error));
    }
  };
  /** @param {Blob | undefined} blob */
  const read = async (blob) => {
    if (blob && blob.size > LARGEST_FILE)
      complain(`That is over ${LARGEST_FILE >> 20} MiB, the most that the board reads.`);
    else if (blob) await load(new Uint8Array(await blob.arrayBuffer()));
  };

  const file = html('input', { type: 'file', hidden: true, onchange: () => read(file.files?.[0]) });
  const buttons = [
    button('Open a file', () => file.click()),
    button('Load', () => read(new Blob([pasted.value])), { look: 'primary' }),
  ];
  return html('div', { class: 'stack' }, pasted, html('footer', {}, file, ...buttons), outcome);
}
