// The dialog that brings positions and games in, and gives them out.

/** @import { GameRecord } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { drawThumbnails, thumbnail } from '../board/thumbnail.js';
import { ask, greeting, reasonOf } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { button, fill, html } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { copyButton, copyable, field, select } from '../lib/fields.js';
import { analysisLink } from '../lib/links.js';
import { capitalise, plural } from '../lib/text.js';
import { variantName, withoutKeys } from '../lib/variants.js';
import { Tree, gameTitle } from './tree.js';

/** As bytes in a JSON list, a file takes up to four times its size in a request. */
const LARGEST_FILE = 1 << 20;

/** @typedef {{line: number, encodings: {label: string, name: string, preview: string[]}[]}} EncodingQuestion */
/** @typedef {{tags: [string, string][], fen: string, moves: number} | {error: string}} Summary of one game of several */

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
    copyable('link', `${location.origin}${location.pathname}${analysisLink(study.place)}`),
    html('h3', {}, 'PGN'),
    written,
    html('footer', {}, copyButton('PGN'), download),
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
  /** @type {[string, string][]} */
  const variants = [...new Set([...greeting().variants, study.tree.variant])].map((name) => [name, variantName(name)]);
  const rules = select('Variant', [['', 'As the text says, or by its size'], ...variants], '', () => {});
  const question = html('div');
  const outcome = html('div', { class: 'games' });
  const complain = (/** @type {string} */ reason) =>
    fill(outcome, html('p', { class: 'fault', role: 'alert' }, reason));

  /**
   * @param {Uint8Array} content
   * @param {string} [encoding] its label, once the user has chosen one
   * @param {number} [game] its place in a file of several
   * @returns {Promise<unknown>}
   */
  const load = async (content, encoding, game) => {
    try {
      const request = { variant: rules.value || null, bytes: [...content], encoding, game };
      /** @type {GameRecord | EncodingQuestion | {games: Summary[]}} */
      const found = await ask('import', request, study.signal);
      if ('encodings' in found) return fill(question, ...encodingChooser(found, (label) => load(content, label)));
      if ('games' in found) {
        const entries = found.games.map((each, index) => gameEntry(each, index, () => load(content, encoding, index)));
        drawThumbnails(fill(outcome, html('h3', {}, 'Which game?'), ...entries));
        return outcome.scrollIntoView({ block: 'nearest' });
      }
      study.openNew(new Tree(found));
      return done();
    } catch (error) {
      return complain(withoutKeys(reasonOf(error)));
    }
  };
  /** @param {Blob | undefined} blob */
  const read = async (blob) => {
    [question, outcome].forEach((part) => fill(part));
    // The same file may then be opened again, once it is mended.
    file.value = '';
    if (blob && blob.size > LARGEST_FILE)
      complain(`That is over ${LARGEST_FILE >> 20} MiB, the most that the board reads.`);
    else if (blob) await load(new Uint8Array(await blob.arrayBuffer()));
  };

  const file = html('input', { type: 'file', hidden: true, onchange: ({ target }) => read(target.files[0]) });
  const buttons = [
    button('Open a file', () => file.click()),
    button('Load', () => read(new Blob([pasted.value])), { look: 'primary' }),
  ];
  return html(
    'div',
    { class: 'stack' },
    pasted,
    field('Variant', rules),
    html('footer', {}, file, ...buttons),
    question,
    outcome,
  );
}

/**
 * @param {Summary} game
 * @param {number} index
 * @param {() => unknown} onclick
 */
function gameEntry(game, index, onclick) {
  if ('error' in game) return html('p', { class: 'listed fault' }, `${index + 1}. ${withoutKeys(game.error)}`);
  const { tags, fen, moves } = game;
  const title = html('strong', {}, `${index + 1}. ${gameTitle(tags) || (moves ? 'Game' : 'Position')}`);
  const facts = html('small', {}, moves ? plural(moves, 'half-move') : `${capitalise(readFen(fen).turn)} to move`);
  return html('button', { type: 'button', class: 'listed', onclick }, thumbnail(fen), title, facts);
}

/**
 * Asks for a file's encoding, and shows its telling lines in the one that is selected.
 * @param {EncodingQuestion} question
 * @param {(label: string) => unknown} choose
 */
function encodingChooser({ line, encodings }, choose) {
  const preview = html('textarea', { readonly: true, rows: encodings[0].preview.length + 1, 'aria-label': 'Preview' });
  const show = (/** @type {string} */ chosen) =>
    (preview.value = encodings.find(({ label }) => label === chosen)?.preview.join('\n') ?? '');
  /** @type {[string, string][]} */
  const options = encodings.map(({ label, name }) => [label, name]);
  const menu = select('Encoding', options, encodings[0].label, show);
  show(menu.value);
  const use = button('Use this encoding', () => choose(menu.value), { look: 'primary' });
  const words = html('p', { role: 'alert' }, `Line ${line} is not UTF-8. Choose the encoding in which this reads right.`);
  return [
    html('h3', {}, 'Which encoding?'),
    html('div', { class: 'stack' }, words, field('Encoding', menu), preview, html('footer', {}, use)),
  ];
}
