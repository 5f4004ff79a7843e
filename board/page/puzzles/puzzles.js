// The puzzle mode. The engine judges each move, so any that still wins in time is right.

/** @import { Mode, Ply, Puzzle } from '../lib/types.js' */
/** @import { Child } from '../lib/dom.js' */
import { paintMoves, paintRings } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, reasonOf } from '../lib/connection.js';
import { button, fill, html, muted, patch, row } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { analysisLink } from '../lib/links.js';
import { KINDS_OF_MOVE, capitalise, plural, positionText } from '../lib/text.js';
import { PuzzleList } from './list.js';

/** @type {Mode} */
export async function mount(named, signal) {
  const page = new PuzzlePage(await ask('puzzles', {}, signal), signal);
  page.list.open(Number(named) - 1);
}

class PuzzlePage {
  /** @type {Ply[]} */
  #plies = [];
  #hints = 0;
  /** A puzzle whose solution was shown does not count as solved. */
  #revealed = false;

  /**
   * @param {Puzzle[]} puzzles
   * @param {AbortSignal} signal
   */
  constructor(puzzles, signal) {
    this.stage = new Stage('puzzles', signal);
    this.attempts = new Latest(signal);
    this.list = new PuzzleList(puzzles, () => this.#begin(), signal);
    fill(this.stage.panel, this.list.element);
  }

  get #place() {
    const { variant, fen } = this.list.puzzle;
    return { variant, position: positionText(fen, this.#plies) };
  }

  get #solver() {
    return readFen(this.list.puzzle.fen).turn;
  }

  /** What `solve` and `defend` are asked. */
  get #question() {
    return { ...this.#place, moves: this.list.puzzle.win - this.#plies.length / 2, you: this.#solver };
  }

  /** @param {number} back how many plies before the current position */
  #fen(back = 0) {
    return this.#plies[this.#plies.length - 1 - back]?.fen ?? this.list.puzzle.fen;
  }

  #begin() {
    this.#plies = [];
    this.#revealed = false;
    this.stage.variant = this.list.puzzle.variant;
    this.stage.builder.end();
    this.stage.flip(this.#solver === 'black');
    return this.#awaitMove('', 'Take every enemy tower, whatever the defence.');
  }

  /**
   * @param {string} mood
   * @param {string} text
   */
  async #awaitMove(mood, text) {
    const { board, builder } = this.stage;
    this.attempts.renew();
    this.#hints = 0;
    board.show(this.#fen(), this.#plies.at(-1));
    this.#clearHints();
    this.stage.narrate(`Your move. Win in ${plural(this.#question.moves, 'move')}.`, this.#fen(1), this.#plies.at(-1));
    this.#offerHelp(mood, text);
    await builder.begin(this.#place, (move) => this.#attempt(move));
  }

  /**
   * @param {string} mood
   * @param {string} text
   */
  #offerHelp(mood, text) {
    const hint = button('Hint', () => this.#hint(), { icon: 'hint' });
    this.#tell(mood, text, hint, this.#solutionButton(), this.#nextButton('Skip'));
  }

  #clearHints() {
    this.stage.board.paint('goal');
    this.stage.board.paint('arrows');
  }

  /** The first hint names the kind of move, the second marks its tower, and the third shows it. */
  async #hint() {
    const { board, builder } = this.stage;
    if (!builder.turn) return;
    const given = ++this.#hints;
    /** @type {Ply[]} */
    const [ply] = await ask('solve', { ...this.#question, advice: true }, this.attempts.renew());
    const { cell } = ply.route[0];
    this.#offerHelp('', `Look for ${KINDS_OF_MOVE[ply.letter]}${given > 1 ? ` that starts on ${cell}` : ''}.`);
    if (given > 1) board.paint('goal', paintRings([cell]));
    if (given > 2) {
      board.paint('arrows', paintMoves([ply], 'best'));
      this.stage.advise(`Try ${ply.move}.`, ply);
    }
  }

  /** @param {string} move */
  async #attempt(move) {
    const [{ board, prompt }, signal] = [this.stage, this.attempts.renew()];
    this.#clearHints();
    prompt.say('Checking…');
    const ply = await ask('describe', { ...this.#question, move }, signal);
    const shown = board.play(this.#fen(), ply);
    try {
      /** @type {Ply[]} the move and the longest defence; nothing if it does not win in time */
      const [wins, longest] = await ask('solve', { ...this.#question, move }, signal);
      /** @type {Ply | null} */
      const defence = wins ? longest : await ask('defend', { ...this.#question, move }, signal);
      await shown;
      if (defence && !signal.aborted) await board.play(ply.fen, defence);
      if (signal.aborted) return;
      if (!wins) return this.#refute(ply, defence);
      this.#plies.push(ply, ...(defence ? [defence] : []));
      return defence
        ? this.#awaitMove('right', `${ply.move} is right. The answer is ${defence.move}: go on.`)
        : this.#end();
    } catch (error) {
      return this.#awaitMove('', reasonOf(error));
    }
  }

  /**
   * Leaves a wrong move and its answer on the board until the user goes back.
   * @param {Ply} ply
   * @param {Ply | null} defence none if the move has ended the game
   */
  #refute(ply, defence) {
    const left = this.#question.moves - 1;
    const after = left ? `there is no win in ${plural(left, 'move')}` : 'the game goes on';
    const why = defence ? `after ${defence.move} ${after}` : 'it ends the game without a win';
    this.stage.narrate('', defence ? ply.fen : this.#fen(), defence ?? ply);
    const back = () => this.#awaitMove('', 'Look for another move.');
    const again = button('Try again', back, { icon: 'back', look: 'primary' });
    this.#tell('wrong', `${ply.move} does not win in time: ${why}.`, again, this.#solutionButton());
    this.#focusPrimary();
  }

  async #reveal() {
    this.stage.builder.end();
    this.#clearHints();
    this.#revealed = true;
    this.stage.board.show(this.#fen(), this.#plies.at(-1));
    this.#showStep(await ask('solve', this.#question, this.attempts.renew()));
  }

  /** @param {Ply[]} line what is left of the solution */
  #showStep([ply, ...rest]) {
    this.stage.board.play(this.#fen(), ply);
    this.#plies.push(ply);
    if (rest.length === 0) return this.#end();
    this.stage.narrate(ply.move, this.#fen(1), ply);
    const onward = button('Next move', () => this.#showStep(rest), { icon: 'next', look: 'primary' });
    this.#tell('', 'The solution, move by move.', onward);
    this.#focusPrimary();
  }

  #end() {
    if (!this.#revealed) this.list.markSolved();
    this.stage.narrate(this.#plies.at(-1)?.move ?? '', this.#fen(1), this.#plies.at(-1));
    const { themes } = this.list.puzzle;
    const theme = themes.length ? ` Its theme: ${themes.join(', ')}.` : '';
    const analyse = html(
      'a',
      { class: 'button', href: analysisLink(this.#place, { bottom: this.#solver }) },
      'Analyse',
    );
    const next = this.#nextButton('Next puzzle', 'primary');
    this.#tell('right', (this.#revealed ? 'That is the solution.' : 'Solved!') + theme, next, analyse);
    this.#focusPrimary();
  }

  #focusPrimary() {
    this.stage.controls.querySelector(/** @type {'button'} */ ('.primary'))?.focus({ preventScroll: true });
  }

  #solutionButton() {
    return button('Solution', () => this.#reveal());
  }

  /**
   * @param {string} label
   * @param {'primary'} [look]
   */
  #nextButton(label, look) {
    return button(label, () => this.list.openNext(), { icon: 'next', look });
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {Child[]} actions
   */
  #tell(mood, text, ...actions) {
    const { index, puzzle, hardest } = this.list;
    const title = html('h2', {}, `${capitalise(this.#solver)} wins in ${plural(puzzle.win, 'move')}`);
    patch(
      this.stage.controls,
      html('div', { class: 'brief' }, title, muted(`Puzzle ${index + 1} · difficulty ${puzzle.grade} of ${hardest}`)),
      html('div', { class: `task ${mood}` }, html('p', { role: 'status' }, text), row(...actions)),
    );
  }
}
