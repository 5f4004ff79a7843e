// The puzzle mode. The engine judges each move, so any that still wins in time is right.

/** @import { Mode, Ply, Puzzle } from '../lib/types.js' */
/** @import { Child } from '../lib/dom.js' */
import { drawMove } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, reasonOf } from '../lib/connection.js';
import { button, fill, html, svg } from '../lib/dom.js';
import { analysisLink } from '../lib/links.js';
import { capitalise, plural, positionText, readFen } from '../lib/notation.js';
import { Shelf } from './shelf.js';

/** How long a wrong move stays on the board. */
const WRONG_MS = 700;

/** @type {Mode} */
export async function mount(named, signal) {
  const desk = new Desk(await ask('puzzles', {}, signal), signal);
  desk.shelf.open(Number(named) - 1);
}

class Desk {
  /** @type {Ply[]} */
  #plies = [];
  #hints = 0;

  /**
   * @param {Puzzle[]} puzzles
   * @param {AbortSignal} signal
   */
  constructor(puzzles, signal) {
    this.stage = new Stage('puzzles', signal);
    this.attempts = new Latest(signal);
    this.shelf = new Shelf(puzzles, () => this.#begin());
    fill(this.stage.panel, this.shelf.element);
  }

  get #place() {
    const { variant, fen } = this.shelf.puzzle;
    return { variant, position: positionText(fen, this.#plies) };
  }

  get #fen() {
    return this.#plies.at(-1)?.fen ?? this.shelf.puzzle.fen;
  }

  get #movesLeft() {
    return this.shelf.puzzle.win - this.#plies.length / 2;
  }

  #begin() {
    this.#plies = [];
    this.stage.variant = this.shelf.puzzle.variant;
    this.stage.builder.end();
    this.stage.flip(readFen(this.#fen).turn === 'black');
    return this.#awaitMove('', 'Take every enemy tower, whatever the defence.');
  }

  /**
   * @param {string} mood
   * @param {string} text
   */
  async #awaitMove(mood, text) {
    const { board, builder, prompt } = this.stage;
    this.attempts.renew();
    this.#hints = 0;
    board.show(this.#fen, this.#plies.at(-1));
    this.#clearHints();
    prompt.say(`Your move. Win in ${plural(this.#movesLeft, 'move')}.`);
    this.#tell(
      mood,
      text,
      button('Hint', () => this.#hint(), { icon: 'hint' }),
      this.#next('Skip'),
    );
    await builder.begin(this.#place, (move) => this.#attempt(move));
  }

  #clearHints() {
    this.stage.board.paint('goal');
    this.stage.board.paint('arrows');
  }

  /** The first hint marks the tower, and the second shows the move. */
  async #hint() {
    const { board, builder } = this.stage;
    if (!builder.turn) return;
    /** @type {Ply[]} */
    const [{ move, route }] = await ask('solve', { ...this.#place, moves: this.#movesLeft }, this.attempts.renew());
    board.paint('goal', (geometry) => [svg('circle', { r: 45, transform: geometry.onto(route[0].cell) })]);
    if (this.#hints++) board.paint('arrows', (geometry) => drawMove(geometry, move, route, 'best'));
  }

  /** @param {string} move */
  async #attempt(move) {
    const [{ board, prompt }, signal] = [this.stage, this.attempts.renew()];
    this.#clearHints();
    prompt.say('Checking…');
    const ply = await ask('describe', { ...this.#place, move }, signal);
    const shown = board.play(this.#fen, ply);
    /** @type {Ply[]} the move and the longest defence; nothing if it does not win in time */
    let line;
    try {
      line = await ask('solve', { ...this.#place, moves: this.#movesLeft, move }, signal);
    } catch (error) {
      return this.#awaitMove('', reasonOf(error));
    }
    await shown;
    const [wins, defence] = line;
    if (!wins) await new Promise((resolve) => setTimeout(resolve, WRONG_MS));
    if (defence && !signal.aborted) await board.play(ply.fen, defence);
    if (signal.aborted) return;
    if (!wins) return this.#awaitMove('wrong', `${ply.move} does not win in time. Try another.`);
    if (!defence) return this.#celebrate(ply);
    this.#plies.push(ply, defence);
    return this.#awaitMove('right', `${ply.move} is right. The answer is ${defence.move}: go on.`);
  }

  /** @param {Ply} last */
  #celebrate(last) {
    this.#plies.push(last);
    this.shelf.markSolved();
    this.stage.prompt.say('Solved.');
    const { themes } = this.shelf.puzzle;
    const next = this.#next('Next puzzle', 'primary');
    const analyse = html('a', { class: 'button', href: analysisLink(this.#place) }, 'Analyse');
    this.#tell('right', `Solved!${themes.length ? ` Its theme: ${themes.join(', ')}.` : ''}`, next, analyse);
    next.focus({ preventScroll: true });
  }

  /**
   * @param {string} label
   * @param {'primary'} [look]
   */
  #next(label, look) {
    return button(label, () => this.shelf.openNext(), { icon: 'next', look });
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {Child[]} actions
   */
  #tell(mood, text, ...actions) {
    const { fen, win, grade } = this.shelf.puzzle;
    const title = html('h2', {}, `${capitalise(readFen(fen).turn)} wins in ${win}`);
    const about = html('p', { class: 'muted' }, `Puzzle ${this.shelf.index + 1} · grade ${grade}`);
    const task = html(
      'div',
      { class: `task ${mood}`, role: 'status' },
      html('p', {}, text),
      html('div', { class: 'row' }, ...actions),
    );
    fill(this.stage.above, html('section', { class: 'section' }, title, about, task));
  }
}
