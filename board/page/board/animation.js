// Shows a move along its route.

/** @import { Ply, Tower } from '../lib/types.js' */
/** @import { Board } from './board.js' */
import { svg } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { knock } from '../lib/sound.js';
import { drawTower } from './tower.js';

const STEP_MS = 170;
const LONGEST_JOURNEY_MS = 1000;
const POP_MS = 260;

/** How far above its cell a tower passes, in the drawing's units. */
const CLIMB = 34;
const HOP = 12;

/**
 * @param {Board} board which shows the position before the move
 * @param {Ply} ply
 * @param {AbortSignal} signal
 */
export async function animate(board, ply, signal) {
  const [{ cell: origin, action }] = ply.route;
  const after = readFen(ply.fen).towers;
  const mover = { side: ply.side, mass: ply.mass };
  // A tower that was dragged has made its journey already.
  const still = board.element.classList.contains('dropped') || matchMedia('(prefers-reduced-motion: reduce)').matches;
  board.element.classList.remove('dropped');
  if (!still && !document.hidden) {
    if (action === 'birth') await pop(board.put(origin, mover), 0);
    else if (action === 'split') await split(board, ply, mover, after, signal);
    else await travel(board, ply, mover, after, signal);
  }
  if (!signal.aborted) knock(ply.mass);
}

/** @typedef {(board: Board, ply: Ply, mover: Tower, after: Map<string, Tower>, signal: AbortSignal) => Promise<void>} Act */

/** @type {Act} */
async function travel(board, { route }, mover, after, signal) {
  const duration = Math.min(STEP_MS, LONGEST_JOURNEY_MS / route.length);
  /** @param {number} index */
  const stop = (index) => at(board, route[index].cell, route[index].action === 'climb' ? CLIMB : 0);
  board.put(route[0].cell, undefined);
  for (let index = 1; index < route.length && !signal.aborted; index++) {
    await fly(board, mover, [stop(index - 1), stop(index)], duration, route.length === 2 ? 'ease-in-out' : 'linear');
    if (signal.aborted) return;
    const { cell, action } = route[index];
    if (action === 'eat') {
      board.put(cell, undefined);
      ripple(board, cell, 'G');
    }
    if (action === 'merge') {
      pop(board.put(cell, after.get(cell)), 0.8);
      ripple(board, cell, 'B');
    }
  }
}

/** @type {Act} */
async function split(board, { letter, route: [origin, ...parts] }, part, after, signal) {
  /** @type {(from: string, stop: Ply['route'][number], duration: number) => Promise<void>} */
  const drop = async (from, { cell, action }, duration) => {
    await fly(board, part, [at(board, from, HOP), at(board, cell, 0)], duration, 'ease-out');
    if (signal.aborted) return;
    pop(board.put(cell, after.get(cell)), 0.8);
    if (action !== 'stand') ripple(board, cell, action === 'merge' ? 'B' : 'G');
  };
  board.put(origin.cell, after.get(origin.cell));
  if (letter === 'S') return void (await Promise.all(parts.map((stop) => drop(origin.cell, stop, POP_MS))));
  for (const [index, stop] of parts.entries()) {
    if (!signal.aborted) await drop((parts[index - 1] ?? origin).cell, stop, STEP_MS);
  }
}

/**
 * @param {Board} board
 * @param {string} cell
 * @param {number} height
 */
function at(board, cell, height) {
  const [x, y] = board.geometry.middle(cell);
  return `translate(${x}px, ${y - height}px)`;
}

/**
 * @param {Board} board
 * @param {Tower} tower
 * @param {string[]} transform
 * @param {number} duration
 * @param {string} easing
 */
async function fly(board, tower, transform, duration, easing) {
  const flyer = svg('g', { class: 'flyer' }, drawTower(tower));
  board.drawing.append(flyer);
  await flyer.animate({ transform }, { duration, easing, fill: 'both' }).finished;
  flyer.remove();
}

/**
 * @param {SVGElement | null} piece
 * @param {number} from its size at first
 */
function pop(piece, from) {
  return piece?.firstElementChild?.animate({ scale: [from, 1.12, 1] }, { duration: POP_MS, easing: 'ease-out' })
    .finished;
}

/**
 * @param {Board} board
 * @param {string} cell
 * @param {string} operation whose colour it has
 */
async function ripple(board, cell, operation) {
  const [cx, cy] = board.geometry.middle(cell);
  const ring = svg('circle', { class: `ripple op-${operation}`, cx, cy, r: 44 });
  board.drawing.append(ring);
  await ring.animate({ scale: [0.6, 1.3], opacity: [0.9, 0] }, { duration: 2 * POP_MS, easing: 'ease-out' }).finished;
  ring.remove();
}
