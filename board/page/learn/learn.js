// The learn mode: one small task after another.

/** @import { BookLine, Mode, Ply, Side } from '../lib/types.js' */
/** @import { Child } from '../lib/dom.js' */
import { paintMoves, paintRings } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask } from '../lib/connection.js';
import { button, html, icon, patch, row } from '../lib/dom.js';
import { recall, rememberAlso } from '../lib/storage.js';
import { sideButtons } from '../play/opening.js';
import { faultOf, faultOfOffer } from './faults.js';
import { LESSONS } from './lessons.js';

const TASKS = LESSONS.flatMap((lesson) => lesson.tasks.map((task) => ({ ...task, lesson })));

/** @type {Mode} */
export async function mount(named, signal) {
  const unsolved = TASKS.findIndex(({ fen }) => !solved().includes(fen));
  await new LessonPage(signal).set(TASKS[Number(named) - 1] ? Number(named) - 1 : Math.max(0, unsolved));
}

/** @returns {string[]} the positions of the tasks that have been solved */
const solved = () => recall('lessons', []);

class LessonPage {
  #index = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.stage = new Stage('learn', signal);
    this.attempts = new Latest(signal);
  }

  get #place() {
    const { fen, lesson } = TASKS[this.#index];
    return { variant: lesson.variant, position: fen };
  }

  /** @param {number} index */
  async set(index) {
    this.#index = index;
    history.replaceState(null, '', `#/learn/${index + 1}`);
    const { board, builder, prompt } = this.stage;
    const { fen, targets, lesson, wrong, example } = TASKS[index];
    this.attempts.renew();
    this.stage.variant = lesson.variant;
    builder.end();
    board.show(fen);
    board.paint('arrows');
    board.paint('goal', paintRings(targets));
    if (wrong) {
      const choose = (/** @type {Side} */ side) => this.#conclude(index, side === example ? null : wrong);
      prompt.say('Black moves next.');
      return this.#tell('', TASKS[index].ask, row(...sideButtons(choose)));
    }
    prompt.say('Your move.');
    this.#tell(
      '',
      TASKS[index].ask,
      button('Show me', () => this.#showExample(), { icon: 'hint', key: 'action' }),
    );
    await builder.begin(this.#place, (move) => this.#judge(move));
  }

  async #showExample() {
    if (!this.stage.builder.turn) return;
    const move = TASKS[this.#index].example;
    const ply = await ask('describe', { ...this.#place, move, advice: true }, this.attempts.renew());
    this.stage.board.paint('arrows', paintMoves([ply], 'best'));
    this.stage.advise('', ply);
  }

  /** @param {string} move */
  async #judge(move) {
    const [index, { board }, signal] = [this.#index, this.stage, this.attempts.renew()];
    const task = TASKS[index];
    /** @type {Ply} */
    const ply = await ask('describe', { ...this.#place, move, you: 'white' }, signal);
    /** @type {BookLine[]} */
    const book = (task.level && (await ask('book', this.#place, signal))) || [];
    const offer = book.find(({ plies }) => plies[0].move === ply.move);
    board.paint('arrows');
    board.paint('goal');
    await board.play(task.fen, ply);
    if (signal.aborted) return;
    this.stage.narrate(ply.move, task.fen, ply);
    this.#conclude(index, offer ? faultOfOffer(offer, book) : faultOf(task, ply));
  }

  /**
   * @param {number} index of the task
   * @param {string | null} fault
   */
  #conclude(index, fault) {
    const task = TASKS[index];
    if (!fault) rememberAlso('lessons', task.fen);
    const key = 'action';
    const again = button('Try again', () => this.set(index), { icon: 'back', look: 'primary', key });
    const onward = TASKS[index + 1]
      ? button('Next', () => this.set(index + 1), { icon: 'next', look: 'primary', key })
      : html('a', { class: 'button primary', href: '#/play' }, 'Play a game');
    this.#tell(fault ? 'wrong' : 'right', fault ?? task.praise, fault ? again : onward);
    this.stage.controls.querySelector(/** @type {'button'} */ ('.primary'))?.focus({ preventScroll: true });
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {Child} action
   */
  #tell(mood, text, action) {
    const { lesson } = TASKS[this.#index];
    patch(
      this.stage.controls,
      html('div', { class: 'brief' }, html('h2', {}, lesson.name), html('p', {}, lesson.rule)),
      html('div', { class: `task ${mood}` }, html('p', { role: 'status' }, text), action),
    );
    const entries = LESSONS.map((listed) =>
      html(
        'button',
        {
          type: 'button',
          class: 'lesson',
          'aria-current': listed === lesson && 'step',
          onclick: () => this.set(TASKS.findIndex((other) => other.lesson === listed)),
        },
        html('b', { class: `letter op-${listed.letter}`, 'aria-hidden': 'true' }, listed.letter),
        html('span', {}, listed.name),
        listed.tasks.every(({ fen }) => solved().includes(fen)) && icon('check'),
      ),
    );
    patch(this.stage.panel, html('div', { class: 'scroll section' }, ...entries));
  }
}
