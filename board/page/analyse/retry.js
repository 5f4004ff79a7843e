// Sets one side's mistakes as tasks, one after another. Any move that is about as good as the solution solves one.

/** @import { Judgement } from '../lib/types.js' */
/** @import { Child } from '../lib/dom.js' */
/** @import { Study } from './study.js' */
/** @import { TreeNode } from './tree.js' */
import { ask } from '../lib/connection.js';
import { button, html, muted, patch, row, section } from '../lib/dom.js';
import { moveNumber } from '../lib/text.js';
import { drawFault, lossInWords } from './moments.js';
import { levelOf } from './reviewing.js';
import { FAULTS } from './verdicts.js';

export class Retry {
  #index = 0;
  #task = html('div', { class: 'lent-controls' });

  /**
   * @param {Study} study
   * @param {TreeNode[]} faults
   */
  constructor(study, faults) {
    this.study = study;
    this.faults = faults;
    const about = muted('The engine’s lines are hidden. Any move that gives nothing away counts.');
    this.close = study.lend([section('Retry your mistakes', about)], [this.#task]);
    study.stage.frame.scrollIntoView({ block: 'nearest' });
    this.#set(0);
  }

  get #before() {
    return this.faults[this.#index].parent ?? this.study.tree.root;
  }

  /** @param {number} index */
  #set(index) {
    this.#index = index;
    const [{ board, builder, prompt }, fault] = [this.study.stage, this.faults[index]];
    this.study.leave();
    board.show(this.#before.ply.fen);
    board.paint('advice', (at) => drawFault(at, fault));
    prompt.say(`Mistake ${index + 1} of ${this.faults.length}.`);
    const text = `${moveNumber(fault.ply, true)} ${fault.ply.move} was played. ${lossInWords(fault)} Find a better move.`;
    this.#tell(
      '',
      text,
      button('Solution', () => this.#reveal()),
      this.#onward('Skip'),
    );
    builder.begin(this.study.tree.place(this.#before), (move) => this.#judge(move));
  }

  /** @param {string} move */
  async #judge(move) {
    const [{ stage, tree }, signal, fault] = [this.study, this.study.leave(), this.faults[this.#index]];
    const question = { ...tree.place(this.#before), move };
    const ply = await ask('describe', question, signal);
    stage.board.play(this.#before.ply.fen, ply);
    stage.narrate(ply.move, this.#before.ply.fen, ply);
    if (ply.move === fault.review?.best[0]?.move) {
      return this.#tell(
        'right',
        `That is the best move. ${fault.review?.reason ?? ''}`,
        this.#onward('Next', 'primary'),
      );
    }
    this.#tell('', 'Checking…');
    const standard = { solution: fault.review?.best[0]?.move, level: levelOf(tree)?.level };
    /** @type {Judgement} */
    const { verdict, refutation } = await ask('judge', { ...question, ...standard }, signal);
    if (ply.move !== fault.ply.move && !(verdict in FAULTS) && !refutation) {
      return this.#tell('right', 'That is a good move too.', this.#onward('Next', 'primary'));
    }
    const again = button('Try again', () => this.#set(this.#index), { icon: 'back', look: 'primary' });
    const why =
      ply.move === fault.ply.move
        ? 'That is the move of the game.'
        : `That gives something away too. ${refutation?.words ?? ''}`;
    this.#tell(
      'wrong',
      why,
      again,
      button('Solution', () => this.#reveal()),
    );
  }

  #reveal() {
    const [{ stage }, fault] = [this.study, this.faults[this.#index]];
    const { best: [best] = [], reason = '', loss } = fault.review ?? {};
    this.study.leave();
    stage.board.show(this.#before.ply.fen);
    stage.board.play(this.#before.ply.fen, best);
    stage.narrate(best.move, this.#before.ply.fen, best);
    const avoided = loss ? ` The trouble with ${fault.ply.move}: ${loss.words}` : '';
    this.#tell('', `Better is ${best.move}. ${reason}${avoided}`, this.#onward('Next', 'primary'));
  }

  /**
   * @param {string} label
   * @param {'primary'} [look]
   */
  #onward(label, look) {
    const next = this.#index + 1;
    return next < this.faults.length && button(label, () => this.#set(next), { icon: 'next', look });
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {Child[]} actions
   */
  #tell(mood, text, ...actions) {
    const buttons = row(...actions, button('Done', this.close));
    patch(this.#task, html('div', { class: `task ${mood}` }, html('p', { role: 'status' }, text), buttons));
  }
}
