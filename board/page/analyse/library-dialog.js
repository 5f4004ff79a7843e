// The list of saved analyses.

/** @import { Study } from './study.js' */
import { drawThumbnails, thumbnail } from '../board/thumbnail.js';
import { ask } from '../lib/connection.js';
import { openDialog } from '../lib/dialog.js';
import { button, html, muted, patch, row } from '../lib/dom.js';
import { dateText, plural } from '../lib/text.js';
import { variantName } from '../lib/variants.js';
import { Tree } from './tree.js';

/**
 * @typedef {{fen: string | null, flipped: boolean}} View of the end of the main line
 * @typedef {View & {id: string, name: string, variant: string, moves: number, reviewed: boolean, saved: number}} Summary
 */

/** @param {Study} study */
export async function openLibrary(study) {
  /** @type {Summary[]} */
  const analyses = await ask('analyses', {}, study.signal);
  const deleted = new Set();
  const list = html('div');
  const search = html('input', {
    type: 'search',
    placeholder: 'Search',
    'aria-label': 'Search',
    oninput: () => draw(),
  });

  /** @type {(id: string, discarded: boolean) => Promise<void>} */
  const discard = async (id, discarded) => {
    await ask('discard_analysis', { analysis: id, discarded });
    if (discarded) deleted.add(id);
    else deleted.delete(id);
    draw();
  };
  /** @param {Summary} summary */
  const entry = ({ id, name, variant, moves, reviewed, saved, fen, flipped }) => {
    const key = 'discard';
    if (deleted.has(id)) {
      return row(
        muted(`“${name}” is deleted.`),
        button('Undo', () => discard(id, false), { icon: 'back', key }),
      );
    }
    const details = [dateText(saved), variantName(variant), plural(moves, 'move'), reviewed && 'reviewed'];
    const facts = details.filter(Boolean).join(' · ');
    const attributes = { class: 'listed', href: `#/analyse/${id}`, onclick: () => dialog.close() };
    return row(
      html('a', attributes, thumbnail(fen, flipped), html('strong', {}, name), html('small', {}, facts)),
      button(`Delete ${name}`, () => discard(id, true), { icon: 'bin', look: 'bare', key }),
    );
  };
  const draw = () => {
    const found = analyses.filter(({ name }) => name.toLowerCase().includes(search.value.toLowerCase()));
    const none = analyses.length ? 'No analysis has that name.' : 'Each analysis is kept here from its first edit.';
    patch(list, ...found.map(entry), found.length === 0 && muted(none));
    drawThumbnails(list);
  };
  const begin = async () => {
    study.openNew(Tree.ofReplay(await ask('replay', { variant: 'standard', position: 'startpos' }, study.signal)));
    dialog.close();
  };
  draw();
  const dialog = openDialog('Your analyses', row(search, button('New analysis', begin, { icon: 'plus' })), list);
  dialog.classList.add('library');
}
