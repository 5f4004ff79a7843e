// The menu on a cell where a click could mean more than one thing.

/** @import { Choice } from '../lib/types.js' */
/** @import { Board } from './board.js' */
import { html, icon } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { markIcon, verb } from './marks.js';
import { towerIcon } from './tower.js';

/**
 * @typedef {object} Answers
 * @property {(choice: Choice) => unknown} take
 * @property {(choice: Choice | undefined) => unknown} hover
 * @property {(() => unknown) | null} lift picks up the tower on that cell instead
 */

/**
 * The menu opens beside the cell, so that a second click on the cell takes none of its entries.
 * @param {Board} board
 * @param {Choice[]} choices all on one cell
 * @param {Answers} answers
 * @returns {() => void} closes it
 */
export function openChooser(board, choices, { take, hover, lift }) {
  /** @type {(label: string, onclick: () => unknown, shown?: Choice) => import('../lib/dom.js').Attributes} */
  const entry = (label, onclick, shown) => {
    const preview = () => hover(shown);
    return {
      type: 'button',
      role: 'menuitem',
      'aria-label': label,
      onclick,
      onpointerenter: preview,
      onfocus: preview,
    };
  };
  const entries = choices.map((choice) => {
    const result = readFen(choice.preview).towers.get(choice.cell);
    const attributes = entry(`${verb(choice)}, leaving ${result?.mass}`, () => take(choice), choice);
    return html(
      'button',
      attributes,
      markIcon(choice.mark),
      html('span', {}, verb(choice)),
      result && towerIcon(result),
    );
  });
  if (lift) entries.push(html('button', entry('Pick up', lift), icon('exchange'), html('span', {}, 'Pick up')));

  const { files, ranks } = board.geometry;
  const [column, row] = board.geometry.place(choices[0].cell);
  const opensUp = row >= ranks / 2;
  const menu = html('div', { class: opensUp ? 'chooser up' : 'chooser', role: 'menu' }, ...entries);
  menu.style.setProperty('--x', `${(100 * (column + 0.5)) / files}%`);
  menu.style.setProperty('--y', `${(100 * (opensUp ? row : row + 1)) / ranks}%`);
  menu.addEventListener('keydown', (event) => {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    entries[(entries.findIndex((other) => other === event.target) + 1) % entries.length].focus();
  });

  const focused = document.activeElement;
  board.element.append(menu);
  entries[0].focus({ preventScroll: true });
  return () => {
    menu.remove();
    if (focused instanceof HTMLElement && board.grid.contains(focused)) focused.focus();
  };
}
