// A small board beside a move of a line, while the mouse or the keyboard is on it.

/** @import { Ply } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { drawDiagram } from '../board/diagram.js';
import { fill, html } from '../lib/dom.js';

/** In pixels. */
const [SIDE, GAP] = [240, 6];

export class Preview {
  #element = html('div', { class: 'preview', hidden: true });
  /** @type {HTMLElement | null} the move's button */
  #anchor = null;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.#element.style.width = `${SIDE}px`;
    study.stage.frame.append(this.#element);
  }

  /** @param {Ply} ply whose button gets these handlers */
  handlers(ply) {
    /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
    const show = ({ currentTarget, pointerType }) =>
      (pointerType === 'mouse' || currentTarget.matches(':focus-visible')) && this.#show(currentTarget, ply);
    const hide = () => this.hide();
    return { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
  }

  /** A running search changes the moves under a mouse that stands still. */
  refresh() {
    if (this.#anchor?.isConnected) this.#anchor.dispatchEvent(new PointerEvent('pointerenter', { pointerType: 'mouse' }));
    else this.hide();
  }

  hide() {
    [this.#anchor, this.#element.hidden] = [null, true];
  }

  /**
   * @param {HTMLElement} anchor
   * @param {Ply} ply
   */
  #show(anchor, ply) {
    const { flipped } = this.study.stage.board.geometry;
    [this.#anchor, this.#element.hidden] = [anchor, false];
    fill(this.#element, drawDiagram(ply.fen, `After ${ply.move}`, ply, flipped));
    const [{ left, width, top, bottom }, height] = [anchor.getBoundingClientRect(), this.#element.offsetHeight];
    const x = Math.max(GAP, Math.min(left + (width - SIDE) / 2, innerWidth - SIDE - GAP));
    const y = bottom + GAP + height < innerHeight ? bottom + GAP : top - GAP - height;
    this.#element.style.translate = `${x}px ${y}px`;
  }
}
