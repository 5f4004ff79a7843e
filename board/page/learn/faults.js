// Compares a move with what a lesson's task asks for, and says where they differ.

/** @import { Capture, Offers, Place, Ply } from '../lib/types.js' */
/** @import { Task } from './lessons.js' */
import { ask } from '../lib/connection.js';
import { KINDS_OF_MOVE, listed } from '../lib/text.js';
import { centreOf, towersOf } from './towers.js';

/** @typedef {{words: string, answer?: Ply}} Fault `answer` is Black's move that shows it */

/**
 * What is wrong with the move itself, whatever Black can do about it.
 * @param {Task} task
 * @param {Ply} ply
 */
function faultOfMove(task, { letter, route, fen }) {
  const { letter: wanted, origin, reaches = [], takes = [], removes = [], leaves } = task;
  const [{ cell: from }, ...rest] = route;
  const stops = rest.filter(({ action }) => action !== 'pass' && action !== 'climb');
  const isMissed = (/** @type {string} */ target) => !stops.some(({ cell }) => cell === target);
  const missed = [...reaches, ...takes, ...removes].filter(isMissed);
  if (origin && from !== origin) return `That was the tower on ${from}. The task is for the one on ${origin}.`;
  if (wanted && letter !== wanted) {
    const where = missed.length ? ` that reaches ${listed(missed)}` : '';
    return `That was ${KINDS_OF_MOVE[letter]}, but the task needs ${KINDS_OF_MOVE[wanted]}${where}.`;
  }
  if (missed.length) return `It went to ${listed(stops.map(({ cell }) => cell))} and missed ${listed(missed)}.`;
  const merged = stops.find(({ cell, action }) => action === 'merge' && removes.includes(cell));
  if (merged) return `You merged with the tower on ${merged.cell}. The task is to eat it.`;
  return leaves && !leaves.holds(fen) ? leaves.otherwise : null;
}

/**
 * @param {Task} task
 * @param {Ply} ply
 * @param {Place} after the position that it leads to
 * @param {AbortSignal} signal
 * @returns {Promise<Fault | null>} null if the move solves the task
 */
export async function faultOf(task, ply, after, signal) {
  /** @type {[Capture[], Offers]} */
  const [answers, { forms, births }] = await Promise.all([ask('takes', after, signal), ask('offers', after, signal)]);
  const hasWon = Object.keys(forms).length + births.length === 0;
  const words = faultOfMove(task, ply) ?? (task.wins && !hasWon ? 'Black can still play on.' : null);
  const guarded = { all: towersOf(ply.fen, 'white').map(([cell]) => cell), centre: centreOf(ply.fen, 'white') };
  const blow = answers.find(({ cells }) => cells.some((cell) => task.safe && guarded[task.safe].includes(cell)));
  if (!words && !blow) return null;

  const last = answers.find(({ fen }) => towersOf(fen, 'white').length === 0);
  if (last) return { words: `${words ?? ''} That loses: ${last.move} takes all that you have.`, answer: last };
  if (words) return { words: `${words} ${task.missed ?? ''}` };
  return { words: `Black answers ${blow?.move}, and takes on ${listed(blow?.cells ?? [])}.`, answer: blow };
}
