// Draws arrows and circles on the analysis: with the right mouse button, or with the pen, which takes taps and keys.

/** @import { Study } from './study.js' */
import { button } from '../lib/dom.js';
import { select } from '../lib/fields.js';
import { capitalise } from '../lib/text.js';
import { COLOURS, paintShapes, toggled } from './shapes.js';

const RIGHT_BUTTON = 2;

/** @param {EventTarget | null} target */
const cellOf = (target) => (target instanceof HTMLElement && target.dataset.cell) || null;

/** @param {MouseEvent} event */
const colourOf = ({ shiftKey, ctrlKey, altKey }) => 'GRBY'[Number(shiftKey || ctrlKey) + 2 * Number(altKey)];

export class Sketch {
  /** @type {string | null} the cell on which the shape that is being drawn begins */
  #from = null;
  #colour = 'G';
  #hasPen = false;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    const [{ grid }, { signal }] = [study.stage.board, study];
    grid.addEventListener('contextmenu', (event) => study.isLent || event.preventDefault());
    grid.addEventListener('pointerdown', (event) => {
      if (event.button !== RIGHT_BUTTON || study.isLent) return;
      this.#colour = colourOf(event);
      this.#begin(cellOf(event.target));
    });
    grid.addEventListener('pointerover', ({ target }) => this.#from && this.show(cellOf(target)));
    /** @param {PointerEvent} event */
    const release = (event) => event.button === RIGHT_BUTTON && this.#finish(cellOf(event.target));
    addEventListener('pointerup', release, { signal });
  }

  /** @param {string | null} to where the shape that is being drawn would end */
  show(to = null) {
    const { node, stage, isLent } = this.study;
    const drafts = this.#from && to ? [this.#shape(to)] : [];
    stage.board.paint('drawn', paintShapes(isLent ? [] : [...node.shapes, ...drafts]));
  }

  /** Gives the clicks on the board to the pen, until the study moves on. */
  takePen() {
    const { study } = this;
    const { stage } = study;
    stage.builder.end();
    stage.editor = (cell) => (this.#from ? this.#finish(cell) : this.#begin(cell));
    this.#hasPen = true;
    /** @type {[string, string][]} */
    const colours = Object.entries(COLOURS).map(([letter, name]) => [letter, capitalise(name)]);
    stage.prompt.say('', 'Two cells draw an arrow, and one twice a circle.', () => [
      select('Colour', colours, this.#colour, (colour) => (this.#colour = colour)),
      button('Erase all', () => study.edit(() => void (study.node.shapes = [])), { icon: 'bin', look: 'bare' }),
      button('Done', () => study.go(study.node), { look: 'primary' }),
    ]);
    stage.reveal();
  }

  clear() {
    if (this.#hasPen) this.study.stage.editor = null;
    [this.#hasPen, this.#from] = [false, null];
    this.study.stage.board.paint('drawn');
  }

  /** @param {string} to */
  #shape(to) {
    return this.#colour + this.#from + (to === this.#from ? '' : to);
  }

  /** @param {string | null} cell */
  #begin(cell) {
    this.#from = cell;
    this.show(cell);
  }

  /** @param {string | null} to null off the board */
  #finish(to) {
    const [{ study }, shape] = [this, this.#from && to && this.#shape(to)];
    this.#from = null;
    if (shape) study.edit(() => void (study.node.shapes = toggled(study.node.shapes, shape)));
    else this.show();
  }
}
