// The position editor. It has the analysis board until the position is accepted, as a new analysis, or dropped.

/** @import { Replay, Side, Tower } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { towerIcon } from '../board/tower.js';
import { ask, reasonOf } from '../lib/connection.js';
import { button, html, icon, patch, row, section } from '../lib/dom.js';
import { readFen, writeFen } from '../lib/fen.js';
import { segments } from '../lib/fields.js';
import { SIDES } from '../lib/text.js';
import { variantField } from '../lib/variant-field.js';
import { withoutKeys } from '../lib/variants.js';
import { Tree } from './tree.js';

/**
 * A set-up in the making. It is kept in the tab's history, which outlasts a reload.
 * @typedef {{variant: string, diagram: import('../lib/fen.js').Diagram}} Draft
 */

/**
 * @param {Study} study
 * @param {Draft} draft
 */
export async function openEditor(study, draft = { variant: study.tree.variant, diagram: readFen(study.node.ply.fen) }) {
  const start = await ask('replay', { variant: draft.variant, position: 'startpos' }, study.signal);
  if (!study.isLent) new Editor(study, start, draft.diagram);
}

/** @param {import('../lib/fen.js').Diagram} diagram */
const boardOf = (diagram) => writeFen({ ...diagram, turn: 'white', number: 1 });

class Editor {
  /** @type {Tower | null} what a click puts down; null rubs out */
  #brush = { side: 'white', mass: 1 };
  #palette = html('div', { class: 'palette', role: 'group', 'aria-label': 'Towers' });
  #fault = html('p', { class: 'fault', role: 'alert' });

  /**
   * @param {Study} study
   * @param {Replay} start of the last variant that the server accepted
   * @param {Draft['diagram']} diagram
   */
  constructor(study, start, diagram) {
    this.study = study;
    this.start = start;
    /** As the fields have it now, which the server may refuse. */
    this.variant = start.variant;
    this.diagram = diagram;
    const turns = { white: 'White to move', black: 'Black to move' };
    const body = html(
      'div',
      { class: 'stack' },
      this.#palette,
      segments('Turn', turns, this.diagram.turn, (turn) => {
        this.diagram.turn = /** @type {Side} */ (turn);
        this.#draw();
      }),
      row(
        button('Empty board', () => this.#reset(false)),
        button('Starting position', () => this.#reset(true)),
      ),
      variantField(start.variant, (name) => this.#changeVariant(name)),
    );
    const answers = [button('Cancel', () => this.#close()), button('Done', () => this.#accept(), { look: 'primary' })];
    this.giveBack = study.lend(
      [html('div', { class: 'scroll' }, section('Set up a position', body))],
      [html('div', { class: 'lent-controls' }, this.#fault, html('div', { class: 'tools' }, ...answers))],
    );
    study.stage.editor = (cell) => this.#put(cell);
    study.stage.prompt.say('Choose a tower, then the cells for it.');
    this.#draw();
  }

  #draw() {
    const masses = Array.from({ length: this.start.rules.max_mass }, (_, index) => index + 1);
    const [white, black] = SIDES.map((side) => masses.map((mass) => ({ side, mass })));
    const brushes = [...white, null, ...black].map((tower) => {
      const chosen = tower?.side === this.#brush?.side && tower?.mass === this.#brush?.mass;
      const onclick = () => {
        this.#brush = tower;
        this.#draw();
      };
      const label = tower ? `${tower.side} ${tower.mass}` : 'Rub out';
      const attributes = { type: 'button', 'aria-label': label, 'aria-pressed': String(chosen), onclick };
      return html('button', attributes, tower ? towerIcon(tower) : icon('close'));
    });
    patch(this.#palette, ...brushes);
    this.study.stage.board.show(writeFen(this.diagram));
    history.replaceState({ draft: { variant: this.start.variant, diagram: this.diagram } }, '');
  }

  /** @param {string} cell */
  #put(cell) {
    const [{ towers }, brush] = [this.diagram, this.#brush];
    const there = towers.get(cell);
    if (!brush || (there?.side === brush.side && there.mass === brush.mass)) towers.delete(cell);
    else towers.set(cell, brush);
    this.#draw();
  }

  /** @param {boolean} withTowers */
  #reset(withTowers) {
    this.diagram = { ...readFen(this.start.fen), turn: this.diagram.turn };
    if (!withTowers) this.diagram.towers.clear();
    this.#draw();
  }

  /**
   * Towers that a smaller board has no cell for are kept, and come back with a larger one.
   * @param {string} variant
   */
  async #changeVariant(variant) {
    this.variant = variant;
    const start = await this.#check('startpos');
    if (!start) return false;
    const wasAtStart = boardOf(this.diagram) === boardOf(readFen(this.start.fen));
    this.start = start;
    Object.assign(this.diagram, { files: start.rules.files, ranks: start.rules.ranks });
    if (this.#brush) this.#brush = { ...this.#brush, mass: Math.min(this.#brush.mass, start.rules.max_mass) };
    if (wasAtStart) this.#reset(true);
    else this.#draw();
    return true;
  }

  async #accept() {
    const replay = (await this.#changeVariant(this.variant)) && (await this.#check(writeFen(this.diagram)));
    if (!replay) return;
    this.#close();
    this.study.openNew(Tree.ofReplay(replay));
  }

  /**
   * @param {string} position
   * @returns {Promise<Replay | null>}
   */
  async #check(position) {
    try {
      const replay = await ask('replay', { variant: this.variant, position }, this.study.visits.renew());
      this.#fault.textContent = '';
      return replay;
    } catch (error) {
      this.#fault.textContent = withoutKeys(reasonOf(error));
      return null;
    }
  }

  #close() {
    history.replaceState(null, '');
    this.study.stage.editor = null;
    this.giveBack();
  }
}
