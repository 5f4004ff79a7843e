// Where cells lie in the board's drawing.

import { cellName, coordinates } from '../lib/fen.js';

/** The side of a cell, in the drawing's units. */
export const CELL = 100;

export class Geometry {
  /**
   * @param {number} files
   * @param {number} ranks
   * @param {boolean} flipped whether Black is at the bottom
   */
  constructor(files, ranks, flipped) {
    this.files = files;
    this.ranks = ranks;
    this.flipped = flipped;
  }

  /**
   * The cell in a column and a row, counted from the top left; null off the board.
   * @param {number} column
   * @param {number} row
   */
  cellAt(column, row) {
    if (column < 0 || row < 0 || column >= this.files || row >= this.ranks) return null;
    return this.flipped ? cellName(this.files - 1 - column, row) : cellName(column, this.ranks - 1 - row);
  }

  /**
   * @param {string} cell
   * @returns {[column: number, row: number]}
   */
  place(cell) {
    const [file, rank] = coordinates(cell);
    return this.flipped ? [this.files - 1 - file, rank] : [file, this.ranks - 1 - rank];
  }

  /** @param {string} cell */
  middle(cell) {
    return this.place(cell).map((index) => (index + 0.5) * CELL);
  }

  /**
   * The SVG transform that puts a drawing on a cell.
   * @param {string} cell
   */
  onto(cell) {
    return `translate(${this.middle(cell).join(' ')})`;
  }

  /** Every cell, in reading order. */
  cells() {
    const indices = Array.from({ length: this.files * this.ranks }, (_, index) => index);
    return indices.map((index) => this.cellAt(index % this.files, Math.floor(index / this.files)) ?? '');
  }
}
