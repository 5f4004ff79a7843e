// The puzzle mode: sets a puzzle, takes the player's moves, and shows what its judge says of them.

/** @import { Mode, Ply, Puzzle } from '../lib/types.js' */
/** @import { Child } from '../lib/dom.js' */
import { paintMoves, paintRings } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, reasonOf } from '../lib/connection.js';
import { button, fill, html, muted, patch, row } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { analysisLink } from '../lib/links.js';
import { KINDS_OF_MOVE, plural, positionText } from '../lib/text.js';
import { judgeOf } from './judges.js';
import { KINDS, titleOf } from './kinds.js';
import { PuzzleList } from './list.js';
import { ownMistakes } from './mistakes.js';
import { Try, readProgress } from './progress.js';
import { Walk } from './walk.js';

/** The first hint names the kind of move, the second marks its tower, and the third shows it. */
const HINTS = 3;

/** @type {Mode} */
export async function mount(named, signal) {
  const puzzles = [...(await ask('puzzles', {}, signal)), ...ownMistakes()];
  await new PuzzlePage(puzzles, signal).list.open(Number(named) - 1);
}

class PuzzlePage {
  /** @type {Ply[]} the right moves so far, and their answers */
  #plies = [];
  /** Those given for the move that is due. */
  #hints = 0;
  #try;

  /**
   * @param {Puzzle[]} puzzles
   * @param {AbortSignal} signal
   */
  constructor(puzzles, signal) {
    this.stage = new Stage('puzzles', signal);
    this.requests = new Latest(signal);
    this.walk = new Walk(this.stage);
    /** @type {PuzzleList} */
    this.list = new PuzzleList(puzzles, () => this.#begin(), signal);
    this.#try = new Try(puzzles[0]);
    fill(this.stage.panel, this.walk.element, this.list.element);
  }

  get #solver() {
    return readFen(this.list.puzzle.fen).turn;
  }

  get #question() {
    const { variant, fen, moves } = this.list.puzzle;
    const position = positionText(fen, this.#plies);
    return { variant, position, moves: moves - this.#plies.length / 2, you: this.#solver };
  }

  /** @param {number} back how many plies before the current position */
  #fen(back = 0) {
    return this.#plies[this.#plies.length - 1 - back]?.fen ?? this.list.puzzle.fen;
  }

  #begin() {
    const { puzzle } = this.list;
    [this.#plies, this.#hints, this.#try] = [[], 0, new Try(puzzle)];
    this.walk.close();
    this.stage.variant = puzzle.variant;
    this.stage.builder.end();
    this.stage.flip(this.#solver === 'black');
    this.stage.reveal();
    return this.#awaitMove('', (this.#try.isRepeat ? 'Once more. ' : '') + KINDS[puzzle.kind].task);
  }

  /**
   * @param {string} mood
   * @param {string} text
   */
  async #awaitMove(mood, text) {
    const [{ board, builder }, { kind, played }, question] = [this.stage, this.list.puzzle, this.#question];
    const signal = this.requests.renew();
    board.show(this.#fen(), this.#plies.at(-1));
    this.#clearHints();
    const goal = kind === 'win' ? ` Win in ${plural(question.moves, 'move')}.` : '';
    this.stage.narrate(`Your move.${goal}`, this.#fen(1), this.#plies.at(-1));
    this.#offerHelp(mood, text);
    const mistake = played && (await ask('describe', { ...question, move: played }, signal));
    if (mistake) board.paint('arrows', paintMoves([mistake], 'mistaken'));
    await builder.begin(question, (move) => this.#attempt(move));
  }

  /**
   * @param {string} mood
   * @param {string} text
   */
  #offerHelp(mood, text) {
    const hint = button('Hint', () => this.#hint(), { icon: 'hint' });
    this.#tell(mood, text, hint, this.#solutionButton(), button('Skip', () => this.list.skip(), { icon: 'next' }));
  }

  #clearHints() {
    this.stage.board.paint('goal');
    this.stage.board.paint('arrows');
  }

  async #hint() {
    const { board, builder } = this.stage;
    if (!builder.turn) return;
    if (this.#hints < HINTS) this.#try.countHint();
    const [given, signal] = [++this.#hints, this.requests.renew()];
    const [{ move }] = await judgeOf(this.list.puzzle).solution(this.#question, signal);
    /** @type {Ply} */
    const ply = await ask('describe', { ...this.#question, move, advice: true }, signal);
    const { cell } = ply.route[0];
    this.#offerHelp('', `Look for ${KINDS_OF_MOVE[ply.letter]}${given > 1 ? ` that starts on ${cell}` : ''}.`);
    if (given > 1) board.paint('goal', paintRings([cell]));
    if (given >= HINTS) {
      board.paint('arrows', paintMoves([ply], 'best'));
      this.stage.advise(`Try ${ply.move}.`, ply);
    }
  }

  /** @param {string} move */
  async #attempt(move) {
    const [{ board, prompt }, question, signal] = [this.stage, this.#question, this.requests.renew()];
    this.#clearHints();
    prompt.say('Checking…');
    const ply = await ask('describe', { ...question, move }, signal);
    const shown = board.play(this.#fen(), ply);
    try {
      const { fault, answer } = await judgeOf(this.list.puzzle).rule(question, ply, signal);
      if (fault) this.#try.fail();
      await shown;
      if (answer && !signal.aborted) await board.play(ply.fen, answer);
      if (signal.aborted) return;
      if (fault) return this.#refute(fault, answer ? ply.fen : this.#fen(), answer ?? ply);
      if (!answer) return this.#succeed(ply, signal);
      this.#plies.push(ply, answer);
      this.#hints = 0;
      return this.#awaitMove('right', `${ply.move} is right. The answer is ${answer.move}: go on.`);
    } catch (error) {
      return this.#awaitMove('', reasonOf(error));
    }
  }

  /**
   * Leaves a wrong move and its answer on the board until the user goes back.
   * @param {string} fault
   * @param {string} before the last ply
   * @param {Ply} last
   */
  #refute(fault, before, last) {
    this.stage.narrate('', before, last);
    const back = () => this.#awaitMove('', 'Look for another move.');
    this.#tell('wrong', fault, button('Try again', back, { icon: 'back', look: 'primary' }), this.#solutionButton());
    this.#conclude();
  }

  /**
   * @param {Ply} last the solver's last move
   * @param {AbortSignal} signal
   */
  async #succeed(last, signal) {
    const { puzzle } = this.list;
    this.#try.solve();
    const rest = puzzle.kind === 'win' ? [last] : await judgeOf(puzzle).solution(this.#question, signal);
    const isTheSolution = rest[0].fen === last.fen;
    const words = isTheSolution ? 'Solved!' : `Solved! That is as good as ${rest[0].move}.`;
    this.#end('right', words, isTheSolution ? rest : [last]);
  }

  async #reveal() {
    this.stage.builder.end();
    this.#clearHints();
    this.#try.fail();
    const rest = await judgeOf(this.list.puzzle).solution(this.#question, this.requests.renew());
    this.#end('', `The solution is ${rest[0].move}.`, rest);
  }

  /**
   * Lets the player step through the whole line.
   * @param {string} mood
   * @param {string} words
   * @param {Ply[]} rest what follows the moves so far
   */
  #end(mood, words, rest) {
    const [{ variant, fen }, plies] = [this.list.puzzle, [...this.#plies, ...rest]];
    this.walk.open(fen, plies, this.#plies.length + 1);
    const href = analysisLink({ variant, position: positionText(fen, plies) }, { bottom: this.#solver });
    const next = button('Next puzzle', () => this.list.open(), { look: 'primary' });
    const text = this.#try.score === 1 ? words : `${words} It will come back.`;
    this.#tell(mood, text, next, html('a', { class: 'button', href }, 'Analyse'), this.walk.buttons());
    this.#conclude();
  }

  #conclude() {
    this.list.draw();
    this.stage.controls.querySelector(/** @type {'button'} */ ('.primary'))?.focus({ preventScroll: true });
  }

  #solutionButton() {
    return button('Solution', () => this.#reveal());
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {Child[]} actions
   */
  #tell(mood, text, ...actions) {
    const [{ puzzle }, { hints, change }] = [this.list, this.#try];
    const facts = [
      puzzle.rating === null ? 'Not rated' : `Rated ${puzzle.rating}`,
      hints > 0 && plural(hints, 'hint'),
      change !== null && `yours ${readProgress().rating} (${change < 0 ? '−' : '+'}${Math.abs(change)})`,
    ];
    const title = html('h2', {}, titleOf(puzzle, this.#solver));
    patch(
      this.stage.controls,
      html('div', { class: 'brief' }, title, muted(facts.filter(Boolean).join(' · '))),
      html('div', { class: `task ${mood}` }, html('p', { role: 'status' }, text), row(...actions)),
    );
  }
}
