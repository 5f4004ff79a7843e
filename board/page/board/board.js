// The board: a grid of cells under layers of drawing. It shows positions and moves, and knows no rules.

/** @import { Ply, Tower } from '../lib/types.js' */
import { fill, html, svg } from '../lib/dom.js';
import { coordinates, readFen } from '../lib/fen.js';
import { animate } from './animation.js';
import { paintMoves } from './arrows.js';
import { CELL, Geometry } from './geometry.js';
import { drawMassPatch, drawTower } from './tower.js';

/**
 * @typedef {'heat' | 'trail' | 'goal' | 'towers' | 'last' | 'signs' | 'arrows' | 'advice' | 'drawn' | 'route' | 'marks'} Layer
 * @typedef {(geometry: Geometry) => SVGElement[]} Painter
 */

/** @type {Layer[]} bottom first */
const LAYERS = ['heat', 'trail', 'goal', 'towers', 'last', 'arrows', 'advice', 'drawn', 'signs', 'route', 'marks'];

/** How long each position stands while moves are acted out. */
const PAUSE_MS = 700;

export class Board {
  grid = html('div', { class: 'cells', role: 'group', 'aria-label': 'Board' });
  layers = Object.fromEntries(LAYERS.map((name) => [name, svg('g', { class: `layer-${name}` })]));
  /** Arrows are cut away here, so that they never hide a mass. */
  #patches = svg('g');
  drawing = svg(
    'svg',
    { class: 'drawing', 'aria-hidden': 'true' },
    svg(
      'mask',
      { id: 'masses', maskUnits: 'userSpaceOnUse' },
      svg('rect', { width: '100%', height: '100%', fill: '#fff' }),
      this.#patches,
    ),
    ...Object.values(this.layers),
  );
  element = html('div', { class: 'board' }, this.grid, this.drawing);
  geometry = new Geometry(0, 0, false);
  fen = '';
  /** @type {Map<string, HTMLButtonElement>} */
  cells = new Map();
  /** @type {Map<string, {tower: Tower, element: SVGElement}>} what is drawn, which a preview or an animation changes */
  standing = new Map();
  /** @type {Map<Layer, Painter>} */
  #painters = new Map();
  #animation = new AbortController();
  #animated = Promise.resolve();
  /** @type {Ply | null} */
  #newest = null;
  /** @type {{fen: string, last: Ply | null}} the real position, while other moves are acted out too */
  #real = { fen: '', last: null };
  #isActing = false;

  /**
   * Shows a position at once.
   * @param {string} fen
   * @param {Ply | null} last the move that led to it
   */
  show(fen, last = null) {
    this.#animation.abort();
    this.#animation = new AbortController();
    this.#real = { fen, last };
    this.#act(false);
    this.#settle(fen, last);
  }

  /**
   * Shows a move being made, after any that is still under way.
   * @param {string} before
   * @param {Ply} ply
   */
  play(before, ply) {
    this.stopActing();
    this.#real = { fen: ply.fen, last: ply };
    const { signal } = this.#animation;
    this.#newest = ply;
    this.#animated = this.#animated.then(async () => {
      if (signal.aborted) return;
      this.#settle(before, null);
      // Moves that come faster than they can be shown must not leave the board behind.
      if (ply === this.#newest) await animate(this, ply, signal);
      if (!signal.aborted) this.#settle(ply.fen, ply);
    });
    return this.#animated;
  }

  /**
   * Acts out some moves, and then returns to the real position.
   * @param {Ply[]} plies
   * @param {string} from the position before the first
   */
  async demonstrate(plies, from = this.#real.fen) {
    this.show(this.#real.fen, this.#real.last);
    const { signal } = this.#animation;
    const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    this.#act(true);
    this.#settle(from, null);
    for (const ply of plies) {
      await pause();
      if (!signal.aborted) await animate(this, ply, signal);
      if (signal.aborted) return;
      this.#settle(ply.fen, ply);
    }
    if (this.fen !== this.#real.fen) await pause().then(pause);
    if (!signal.aborted) this.stopActing();
  }

  stopActing() {
    if (this.#isActing) this.show(this.#real.fen, this.#real.last);
  }

  /** @param {string | null} fen a position to show in place of the real one, with the differences marked */
  preview(fen) {
    if (!this.#isActing) this.#drawTowers(fen ?? this.fen);
  }

  /** @param {boolean} flipped */
  orient(flipped = !this.geometry.flipped) {
    if (flipped === this.geometry.flipped) return;
    this.#layOut(new Geometry(this.geometry.files, this.geometry.ranks, flipped));
    if (this.fen) this.#drawTowers(this.fen);
  }

  /**
   * @param {Layer} layer
   * @param {Painter} painter called again whenever the board turns
   */
  paint(layer, painter = () => []) {
    this.#painters.set(layer, painter);
    fill(this.layers[layer], ...painter(this.geometry));
  }

  /**
   * Draws a tower on a cell, in place of what is drawn there.
   * @param {string} cell
   * @param {Tower | undefined} tower
   */
  put(cell, tower) {
    const old = this.standing.get(cell);
    if (old && old.tower.side === tower?.side && old.tower.mass === tower.mass) return old.element;
    old?.element.remove();
    this.standing.delete(cell);
    if (!tower) return null;
    const element = svg('g', { class: 'piece', transform: this.geometry.onto(cell) }, drawTower(tower));
    this.standing.set(cell, { tower, element });
    this.layers.towers.append(element);
    return element;
  }

  /** @param {boolean} isActing */
  #act(isActing) {
    this.#isActing = this.element.classList.toggle('acting', isActing);
  }

  /**
   * @param {string} fen
   * @param {Ply | null} last
   */
  #settle(fen, last) {
    const { files, ranks } = readFen(fen);
    const { geometry } = this;
    if (files !== geometry.files || ranks !== geometry.ranks)
      this.#layOut(new Geometry(files, ranks, geometry.flipped));
    this.fen = this.element.dataset.fen = fen;
    this.#drawTowers(fen);
    const square = { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
    const touched = last?.route.filter(({ action }) => action !== 'pass' && action !== 'climb') ?? [];
    this.paint('trail', (at) => touched.map(({ cell }) => svg('rect', { ...square, transform: at.onto(cell) })));
    this.paint('last', paintMoves(last?.route.length ? [last] : [], 'last'));
  }

  /** @param {string} fen */
  #drawTowers(fen) {
    const [real, shown] = [readFen(this.fen).towers, readFen(fen).towers];
    for (const [cell, button] of this.cells) {
      const [tower, was] = [shown.get(cell), real.get(cell)];
      const element = this.put(cell, tower ?? was);
      element?.classList.toggle('leaving', !tower);
      element?.classList.toggle('arriving', Boolean(tower) && (tower?.mass !== was?.mass || tower?.side !== was?.side));
      button.ariaLabel = tower ? `${cell}, ${tower.side} ${tower.mass}` : `${cell}, empty`;
    }
    fill(this.#patches, ...[...shown].map(([cell, tower]) => drawMassPatch(tower, this.geometry.onto(cell))));
  }

  /** @param {Geometry} geometry */
  #layOut(geometry) {
    const { files, ranks } = (this.geometry = geometry);
    this.element.style.setProperty('--files', String(files));
    this.element.style.setProperty('--ranks', String(ranks));
    this.drawing.setAttribute('viewBox', `0 0 ${files * CELL} ${ranks * CELL}`);
    this.cells = new Map(geometry.cells().map((cell) => [cell, drawCell(cell, geometry)]));
    fill(this.grid, ...this.cells.values());
    this.standing.clear();
    fill(this.layers.towers);
    for (const [layer, painter] of this.#painters) this.paint(layer, painter);
  }
}

/**
 * @param {string} cell
 * @param {Geometry} geometry
 */
function drawCell(cell, geometry) {
  const [file, rank] = coordinates(cell);
  const [column, row] = geometry.place(cell);
  const [leftmost, lowest] = [column === 0, row === geometry.ranks - 1];
  return html('button', {
    type: 'button',
    class: (file + rank) % 2 === 0 ? 'cell dark' : 'cell',
    tabindex: leftmost && lowest ? 0 : -1,
    'data-cell': cell,
    'data-rank': leftmost && cell[1],
    'data-file': lowest && cell[0],
  });
}
