// The menu on a cell where more than one thing can be done.

/** @import { Choice } from '../lib/types.js' */
/** @import { Board } from './board.js' */
import { html } from '../lib/dom.js';
import { readFen } from '../lib/notation.js';
import { markIcon, verb } from './marks.js';
import { towerIcon } from './tower.js';

/**
 * The first entry lies on the cell, so that a second click takes it.
 * @param {Board} board
 * @param {Choice[]} choices all on one cell
 * @param {{take: (choice: Choice) => unknown, hover: (choice: Choice) => unknown}} hands
 */
export function openChooser(board, choices, { take, hover }) {
  const entries = choices.map((choice) => {
    const result = readFen(choice.preview).towers.get(choice.cell);
    const events = { onclick: () => take(choice), onpointerenter: () => hover(choice), onfocus: () => hover(choice) };
    const attributes = { type: 'button', role: 'menuitem', 'aria-label': `${verb(choice)}, leaving ${result?.mass}` };
    const label = html('span', {}, verb(choice));
    return html('button', { ...attributes, ...events }, markIcon(choice.mark), label, result && towerIcon(result));
  });
  const { files, ranks } = board.geometry;
  const [column, row] = board.geometry.place(choices[0].cell);
  const opensUp = row >= ranks / 2;
  const menu = html('div', { class: opensUp ? 'chooser up' : 'chooser', role: 'menu' }, ...entries);
  menu.style.setProperty('--x', `${(100 * (column + 0.5)) / files}%`);
  menu.style.setProperty('--y', `${(100 * (row + 0.5)) / ranks}%`);
  menu.addEventListener('keydown', (event) => {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    entries[(entries.findIndex((entry) => entry === event.target) + 1) % entries.length].focus();
  });

  const focused = document.activeElement;
  board.element.append(menu);
  entries[0].focus({ preventScroll: true });
  return () => {
    menu.remove();
    if (focused instanceof HTMLElement && board.grid.contains(focused)) focused.focus();
  };
}
