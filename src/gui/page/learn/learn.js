// The learn mode: one small task after another.

/** @import { Mode } from '../lib/types.js' */
/** @import { Child } from '../lib/dom.js' */
import { sketchMove } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask } from '../lib/connection.js';
import { button, fill, html, icon, svg } from '../lib/dom.js';
import { recall, remember } from '../lib/storage.js';
import { LESSONS } from './lessons.js';

const TASKS = LESSONS.flatMap((lesson) => lesson.tasks.map((task) => ({ ...task, lesson })));

/** @type {Mode} */
export async function mount(named, signal) {
  const unsolved = TASKS.findIndex(({ fen }) => !solved().includes(fen));
  await new Classroom(signal).set(TASKS[Number(named) - 1] ? Number(named) - 1 : Math.max(0, unsolved));
}

/** @returns {string[]} the positions of the tasks that have been solved */
const solved = () => recall('lessons', []);

class Classroom {
  #index = 0;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.stage = new Stage('learn', signal);
    this.attempts = new Latest(signal);
  }

  /** @param {number} index */
  async set(index) {
    this.#index = index;
    history.replaceState(null, '', `#/learn/${index + 1}`);
    const { board, builder, prompt } = this.stage;
    const { fen, targets, example, lesson } = TASKS[index];
    this.attempts.renew();
    board.show(fen);
    board.paint('arrows');
    board.paint('goal', (geometry) => targets.map((cell) => svg('circle', { r: 45, transform: geometry.onto(cell) })));
    prompt.say('Your move.');
    const showMe = () => board.paint('arrows', (geometry) => sketchMove(geometry, example, 'best'));
    this.#tell('', TASKS[index].ask, button('Show me', showMe, { icon: 'hint' }));
    await builder.begin({ variant: lesson.variant, position: fen }, (move) => this.#judge(move));
  }

  /** @param {string} move */
  async #judge(move) {
    const [index, { board, prompt }, signal] = [this.#index, this.stage, this.attempts.renew()];
    const { fen, goal, praise, lesson } = TASKS[index];
    const ply = await ask('describe', { variant: lesson.variant, position: fen, move }, signal);
    board.paint('arrows');
    board.paint('goal');
    await board.play(fen, ply);
    if (signal.aborted) return;
    prompt.say(ply.move);
    if (!goal.test(ply.move)) {
      const again = button('Try again', () => this.set(index), { icon: 'back', look: 'primary' });
      return this.#tell('wrong', `That is a legal move, but not the task. ${TASKS[index].ask}`, again);
    }
    remember('lessons', [...new Set([...solved(), fen])]);
    const onward = TASKS[index + 1]
      ? button('Next', () => this.set(index + 1), { icon: 'next', look: 'primary' })
      : html('a', { class: 'button primary', href: '#/play' }, 'That is all. Play a game');
    this.#tell('right', praise, onward);
    onward.focus({ preventScroll: true });
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {Child} action
   */
  #tell(mood, text, action) {
    const { lesson } = TASKS[this.#index];
    const task = html('div', { class: `task ${mood}`, role: 'status' }, html('p', {}, text), action);
    fill(
      this.stage.above,
      html('section', { class: 'section' }, html('h2', {}, lesson.name), html('p', {}, lesson.rule), task),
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
    fill(this.stage.panel, html('div', { class: 'scroll section' }, ...entries));
  }
}
