// Decides whether a move solves a puzzle. A win is proved move by move, so any move that still wins in time is right.
// A tactic has one solution. In the player's own mistake, any move that is as good as the solution will do.

/** @import { Place, Ply, Puzzle, Side } from '../lib/types.js' */
import { ask } from '../lib/connection.js';
import { plural } from '../lib/text.js';

/**
 * @typedef {Place & {moves: number, you: Side}} Question `moves` are those that the solver has left
 * @typedef {{fault: string | null, answer: Ply | null}} Ruling no `answer` if the puzzle or the game is over
 * @typedef {{is_as_good: boolean, loses: boolean, reason: string | null, answer: Ply | null}} Weighing
 * @typedef {object} Judge
 * @property {(question: Question, signal: AbortSignal) => Promise<Ply[]>} solution what is left of it
 * @property {(question: Question, ply: Ply, signal: AbortSignal) => Promise<Ruling>} rule
 */

/** @type {(ply: Ply, weighing: Weighing) => Ruling} */
const losing = ({ move }, { reason, answer }) => ({ fault: `${move} loses. ${reason ?? ''}`, answer });

/** @type {Judge} */
const PROVER = {
  solution: (question, signal) => ask('solve', question, signal),

  async rule(question, ply, signal) {
    const asked = { ...question, move: ply.move };
    /** @type {Ply[]} the move and the longest defence; nothing if it does not win in time */
    const [wins, longest] = await ask('solve', asked, signal);
    if (wins) return { fault: null, answer: longest ?? null };
    /** @type {Weighing} */
    const weighing = await ask('weigh', asked, signal);
    if (weighing.loses) return losing(ply, weighing);
    /** @type {Ply | null} */
    const answer = await ask('defend', asked, signal);
    const after = question.moves > 1 ? `there is no win in ${plural(question.moves - 1, 'move')}` : 'the game goes on';
    const why = answer ? `after ${answer.move} ${after}` : 'it ends the game without a win';
    return { fault: `${ply.move} does not win in time: ${why}.`, answer };
  },
};

/**
 * @param {Puzzle} puzzle
 * @returns {Judge}
 */
function byLine({ variant, fen, line, moves, played }) {
  /** @type {Judge['solution']} */
  const solution = async ({ moves: left, you }, signal) => {
    const { plies } = await ask('replay', { variant, position: `${fen} moves ${line.join(' ')}`, you }, signal);
    return plies.slice(2 * (moves - left));
  };
  return {
    solution,
    async rule(question, ply, signal) {
      const [wanted, reply] = await solution(question, signal);
      if (ply.fen === wanted.fen) return { fault: null, answer: question.moves > 1 ? reply : null };
      /** @type {Weighing} */
      const weighing = await ask('weigh', { ...question, move: ply.move, solution: wanted.move }, signal);
      const { is_as_good: isAsGood, loses, reason, answer } = weighing;
      if (ply.move === played) return { fault: `That is the move of your game. ${reason ?? ''}`, answer };
      if (played && isAsGood) return { fault: null, answer: null };
      return loses ? losing(ply, weighing) : { fault: `There is better than ${ply.move}. ${reason ?? ''}`, answer };
    },
  };
}

/** @param {Puzzle} puzzle */
export const judgeOf = (puzzle) => (puzzle.kind === 'win' ? PROVER : byLine(puzzle));
