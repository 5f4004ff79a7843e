// The position editor. It takes over the analysis board until the position is accepted or dropped.

/** @import { Replay, Side, Tower } from '../lib/types.js' */
/** @import { Study } from './analyse.js' */
import { towerIcon } from '../board/tower.js';
import { ask, reasonOf } from '../lib/connection.js';
import { button, fill, html, icon, section } from '../lib/dom.js';
import { segments } from '../lib/fields.js';
import { SIDES, readFen, writeFen } from '../lib/notation.js';
import { variantField } from '../lib/variant-field.js';
import { Tree } from './tree.js';

/** @param {Study} study */
export async function openEditor(study) {
  const start = await ask('replay', { variant: study.tree.variant, position: 'startpos' }, study.signal);
  if (!study.stage.editor) new Editor(study, start);
}

class Editor {
  /** @type {Tower | null} what a click puts down; null rubs out */
  #brush = { side: 'white', mass: 1 };
  #palette = html('div', { class: 'palette', role: 'group', 'aria-label': 'Towers' });
  #turn = html('div');
  #fault = html('p', { class: 'fault', role: 'alert' });

  /**
   * @param {Study} study
   * @param {Replay} start of the variant being edited
   */
  constructor(study, start) {
    this.study = study;
    this.start = start;
    this.diagram = readFen(study.node.ply.fen);
    this.covered = [...study.stage.panel.children];
    study.leave();
    study.stage.editor = (cell) => this.#put(cell);
    study.stage.prompt.say('Choose a tower, then the cells for it.');
    const fresh = [
      button('Empty board', () => this.#reset(false)),
      button('Starting position', () => this.#reset(true)),
    ];
    const variant = variantField(start.variant, (name) => this.#changeVariant(name));
    const body = html(
      'div',
      { class: 'stack' },
      this.#palette,
      this.#turn,
      html('div', { class: 'row' }, ...fresh),
      variant,
      this.#fault,
    );
    const verdicts = [button('Cancel', () => this.#close()), button('Done', () => this.#accept(), { look: 'primary' })];
    fill(
      study.stage.panel,
      html('div', { class: 'scroll' }, section('Set up a position', body)),
      html('div', { class: 'actions' }, ...verdicts),
    );
    this.#drawControls();
  }

  #drawControls() {
    const masses = Array.from({ length: this.start.rules.max_mass }, (_, index) => index + 1);
    const [white, black] = SIDES.map((side) => masses.map((mass) => ({ side, mass })));
    const brushes = [...white, null, ...black].map((tower) => {
      const chosen = tower?.side === this.#brush?.side && tower?.mass === this.#brush?.mass;
      const attributes = {
        type: 'button',
        'aria-label': tower ? `${tower.side} ${tower.mass}` : 'Rub out',
        'aria-pressed': String(chosen),
      };
      const brush = html('button', attributes, tower ? towerIcon(tower) : icon('close'));
      brush.addEventListener('click', () => {
        this.#brush = tower;
        for (const other of this.#palette.children) other.ariaPressed = String(other === brush);
      });
      return brush;
    });
    fill(this.#palette, ...brushes);
    const turns = { white: 'White to move', black: 'Black to move' };
    fill(
      this.#turn,
      segments('Turn', turns, this.diagram.turn, (turn) => (this.diagram.turn = /** @type {Side} */ (turn))),
    );
    this.#drawBoard();
  }

  #drawBoard() {
    this.#fault.textContent = '';
    this.study.stage.board.show(writeFen(this.diagram));
  }

  /** @param {string} cell */
  #put(cell) {
    const [{ towers }, brush] = [this.diagram, this.#brush];
    const there = towers.get(cell);
    if (!brush || (there?.side === brush.side && there.mass === brush.mass)) towers.delete(cell);
    else towers.set(cell, brush);
    this.#drawBoard();
  }

  /** @param {boolean} withTowers */
  #reset(withTowers) {
    this.diagram = readFen(this.start.fen);
    if (!withTowers) this.diagram.towers.clear();
    this.#drawControls();
  }

  /** @param {string} variant */
  async #changeVariant(variant) {
    const start = await this.#check(variant, 'startpos');
    if (!start) return;
    const resized = start.rules.files !== this.diagram.files || start.rules.ranks !== this.diagram.ranks;
    this.start = start;
    if (resized) this.#reset(true);
    else this.#drawControls();
  }

  async #accept() {
    const replay = await this.#check(this.start.variant, writeFen(this.diagram));
    if (replay) this.#close(Tree.ofReplay(replay));
  }

  /**
   * @param {string} variant
   * @param {string} position
   * @returns {Promise<Replay | null>}
   */
  async #check(variant, position) {
    try {
      return await ask('replay', { variant, position }, this.study.visits.renew());
    } catch (error) {
      this.#fault.textContent = reasonOf(error);
      return null;
    }
  }

  /** @param {Tree} [tree] */
  #close(tree) {
    const { study } = this;
    study.stage.editor = null;
    fill(study.stage.panel, ...this.covered);
    if (tree) study.load(tree);
    else study.go(study.node);
  }
}
