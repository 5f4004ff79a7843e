// The learn mode: one small task after another.

/** @import { Mode, Ply, Side } from '../lib/types.js' */
/** @import { Lesson } from './lessons.js' */
/** @import { Child } from '../lib/dom.js' */
import { paintMoves, paintRings } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, greeting } from '../lib/connection.js';
import { button, html, icon, patch, reveal, row } from '../lib/dom.js';
import { recall, rememberAlso } from '../lib/storage.js';
import { sideButtons } from '../play/opening.js';
import { faultOf } from './faults.js';
import { LESSONS } from './lessons.js';
import { faultOfOffer, paintOffers } from './swap.js';

// A guest may not open the book, by which an offer is judged.
const TASKS = LESSONS.flatMap((lesson) => lesson.tasks.map((task) => ({ ...task, lesson }))).filter(
  ({ level }) => !level || !greeting().invited_to,
);

/** @type {Mode} */
export async function mount(named, signal) {
  const unsolved = TASKS.findIndex(({ fen }) => !solved().includes(fen));
  await new LessonPage(signal).set(TASKS[Number(named) - 1] ? Number(named) - 1 : Math.max(0, unsolved));
}

/** @returns {string[]} the positions of the tasks that have been solved */
const solved = () => recall('lessons', []);

/** @param {Lesson} lesson */
const tasksOf = (lesson) => TASKS.filter((task) => task.lesson === lesson);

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
    const { fen, marks, reaches, takes, removes, lesson, wrong, example } = TASKS[index];
    this.attempts.renew();
    this.stage.variant = lesson.variant;
    builder.end();
    board.show(fen);
    board.paint('arrows');
    board.paint('goal', paintRings(marks ?? reaches ?? takes ?? removes ?? []));
    this.stage.reveal();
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
    const [{ example: move, level }, signal] = [TASKS[this.#index], this.attempts.renew()];
    if (level) {
      this.stage.board.paint('arrows', paintOffers(await ask('book', this.#place, signal) ?? []));
      return this.stage.prompt.say('Green moves are level.', 'Red ones favour Black, and all the others White.');
    }
    const ply = await ask('describe', { ...this.#place, move, advice: true }, signal);
    this.stage.board.paint('arrows', paintMoves([ply], 'best'));
    this.stage.advise('', ply);
  }

  /** @param {string} move */
  async #judge(move) {
    const [index, { board }, signal] = [this.#index, this.stage, this.attempts.renew()];
    const task = TASKS[index];
    /** @type {Ply} */
    const ply = await ask('describe', { ...this.#place, move, you: 'white' }, signal);
    const fault = task.level
      ? faultOfOffer(ply, (await ask('book', this.#place, signal)) ?? [])
      : await faultOf(task, ply, { ...this.#place, position: ply.fen }, signal);
    board.paint('arrows');
    board.paint('goal');
    await board.play(task.fen, ply);
    if (signal.aborted) return;
    this.stage.narrate(ply.move, task.fen, ply);
    if (fault?.answer) board.paint('arrows', paintMoves([fault.answer], 'danger'));
    this.#conclude(index, fault?.words ?? null);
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
    const tasks = tasksOf(lesson);
    const place = html('small', {}, ` ${tasks.indexOf(TASKS[this.#index]) + 1} of ${tasks.length}`);
    patch(
      this.stage.controls,
      html('div', { class: 'brief' }, html('h2', {}, lesson.name, place), html('p', {}, lesson.rule)),
      html('div', { class: `task ${mood}` }, html('p', { role: 'status' }, text), action),
    );
    patch(this.stage.panel, html('div', { class: 'scroll section' }, ...LESSONS.map((listed) => this.#entry(listed))));
    reveal(/** @type {HTMLElement} */ (this.stage.panel.firstElementChild));
  }

  /** @param {Lesson} lesson */
  #entry(lesson) {
    const tasks = tasksOf(lesson);
    const unsolved = tasks.filter(({ fen }) => !solved().includes(fen));
    const done = tasks.length - unsolved.length;
    return html(
      'button',
      {
        type: 'button',
        class: 'lesson',
        'aria-current': lesson === TASKS[this.#index].lesson && 'step',
        onclick: () => this.set(TASKS.indexOf(unsolved[0] ?? tasks[0])),
      },
      html('b', { class: `letter op-${lesson.letter}`, 'aria-hidden': 'true' }, lesson.letter),
      html('span', {}, lesson.name),
      unsolved.length ? html('small', {}, `${done} of ${tasks.length}`) : icon('check'),
    );
  }
}
