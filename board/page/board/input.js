// Turns the mouse, a finger and the keyboard into choices of cells.

/** @import { Board } from './board.js' */
import { svg } from '../lib/dom.js';
import { CELL } from './geometry.js';
import { drawTower } from './tower.js';

/**
 * @typedef {object} Hands
 * @property {(cell: string) => unknown} choose
 * @property {(cell: string | null) => unknown} hover
 * @property {(cell: string, byTouch: boolean) => boolean} canDrag
 * @property {(cell: string) => unknown} lift a drag has begun
 * @property {(cell: string) => unknown} drop
 */

/** @type {Record<string, [column: number, row: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {EventTarget | null} target */
const cellOf = (target) => (target instanceof HTMLElement && target.dataset.cell) || null;

/**
 * @param {Board} board
 * @param {Hands} hands
 */
export function listen(board, hands) {
  const { grid } = board;
  grid.addEventListener('click', ({ target }) => {
    const cell = cellOf(target);
    if (cell) hands.choose(cell);
  });
  // A click leaves the focus alone, so that the arrow keys go on stepping through the moves.
  grid.addEventListener('mousedown', (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  grid.addEventListener('pointerover', (event) => event.pointerType === 'mouse' && hands.hover(cellOf(event.target)));
  grid.addEventListener('pointerleave', () => hands.hover(null));
  grid.addEventListener('focusin', ({ target }) => hands.hover(cellOf(target)));
  grid.addEventListener('keydown', (event) => moveFocus(board, event));
  grid.addEventListener('pointerdown', (event) => {
    const cell = cellOf(event.target);
    if (cell && event.button === 0 && hands.canDrag(cell, event.pointerType === 'touch')) drag(board, cell, hands);
  });
}

/**
 * @param {Board} board
 * @param {KeyboardEvent} event
 */
function moveFocus(board, event) {
  const [from, step] = [cellOf(event.target), ARROWS[event.key]];
  if (!from || !step) return;
  event.preventDefault();
  const [column, row] = board.geometry.place(from);
  const to = board.geometry.cellAt(column + step[0], row + step[1]) ?? from;
  for (const [cell, button] of board.cells) button.tabIndex = cell === to ? 0 : -1;
  board.cells.get(to)?.focus();
}

/**
 * A press becomes a drag once it leaves its cell; until then it may still be a click.
 * @param {Board} board
 * @param {string} origin
 * @param {Hands} hands
 */
function drag(board, origin, hands) {
  const tower = board.standing.get(origin)?.tower;
  if (!tower) return;
  const carried = svg('g', { class: 'flyer' }, drawTower(tower));
  const held = new AbortController();
  let over = /** @type {string | null} */ (origin);

  /** @param {PointerEvent} event */
  const follow = ({ clientX, clientY }) => {
    const { left, top, width } = board.grid.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((pixels) => (pixels / width) * board.geometry.files);
    over = board.geometry.cellAt(Math.floor(column), Math.floor(row));
    carried.setAttribute('transform', `translate(${column * CELL} ${row * CELL})`);
    if (over === origin || carried.isConnected) return;
    board.drawing.append(carried);
    board.element.classList.add('dragging');
    hands.lift(origin);
  };
  /** @param {PointerEvent} event */
  const release = ({ type }) => {
    if (type === 'pointerup' && over && over !== origin) hands.drop(over);
    held.abort();
    carried.remove();
    board.element.classList.remove('dragging');
  };
  addEventListener('pointermove', follow, { signal: held.signal });
  addEventListener('pointerup', release, { signal: held.signal });
  addEventListener('pointercancel', release, { signal: held.signal });
}
