// What the analysis draws on the board, with a switch and a legend for each.

/** @import { Extremum, Insight } from '../lib/types.js' */
/** @import { Board } from '../board/board.js' */
/** @import { Geometry } from '../board/geometry.js' */
import { drawArrow, paintMoves, paintRings } from '../board/arrows.js';
import { CELL } from '../board/geometry.js';
import { fill, html, svg } from '../lib/dom.js';
import { cellName, readFen } from '../lib/fen.js';
import { toggle } from '../lib/fields.js';
import { recall, remember } from '../lib/storage.js';

const STRONGEST_TINT = 0.7;
const SHOWN_EXTREMA = 3;
const SHOWN_STEPS = 4;

/**
 * @typedef {(insight: Insight, geometry: Geometry) => SVGElement[]} Drawing
 * @typedef {{label: string, legend: string, signs: Drawing, heat?: Drawing}} Overlay
 */

/** @type {Record<string, Overlay>} */
const OVERLAYS = {
  field: {
    label: 'Force field',
    legend: 'Orange cells are in White’s power, blue ones in Black’s. ▲ and ▼ mark where each is strongest.',
    heat: ({ field }, geometry) => tint(field, geometry),
    signs: drawExtrema,
  },
  worth: {
    label: 'Worth',
    legend:
      'Each tower’s number is its share of what its side’s towers are worth to the engine. The stronger an empty ' +
      'cell’s colour, the more a unit there would be worth to the side to move.',
    heat: tintPlaces,
    signs: drawWorth,
  },
  threats: {
    label: 'Threats',
    legend: 'A red ring: that tower can be taken. The broad red arrow is the worst danger.',
    signs: drawThreats,
  },
  plan: { label: 'Plan', legend: 'Violet arrows are the plan’s next steps, numbered in order.', signs: drawPlan },
};

export class Overlays {
  /** @type {Record<string, boolean>} */
  #on = recall('overlays', {});
  /** @type {Insight | null} */
  #insight = null;
  #legend = html('div');

  /**
   * @param {Board} board
   * @param {() => unknown} changed
   */
  constructor(board, changed) {
    this.board = board;
    const switches = Object.entries(OVERLAYS).map(([name, { label }]) =>
      toggle(label, Boolean(this.#on[name]), (checked) => {
        remember('overlays', Object.assign(this.#on, { [name]: checked }));
        if (checked && OVERLAYS[name].heat) this.#keepOneTint(name);
        this.show(this.#insight);
        changed();
      }),
    );
    this.element = html(
      'div',
      { class: 'section' },
      html('div', { class: 'row wrap overlays' }, ...switches),
      this.#legend,
    );
  }

  /** @param {string} kept the cells can show only one overlay's colours */
  #keepOneTint(kept) {
    const boxes = this.element.querySelectorAll('input');
    Object.entries(OVERLAYS).forEach(([name, { heat }], index) => {
      if (heat && name !== kept) boxes[index].checked = this.#on[name] = false;
    });
    remember('overlays', this.#on);
  }

  get anyIsOn() {
    return Object.values(this.#on).includes(true);
  }

  /** @param {Insight | null} insight */
  show(insight) {
    this.#insight = insight;
    const shown = Object.entries(OVERLAYS).flatMap(([name, overlay]) => (this.#on[name] ? [overlay] : []));
    const heat = shown.find((overlay) => overlay.heat)?.heat;
    fill(this.#legend, ...shown.map(({ legend }) => html('p', { class: 'key' }, legend)));
    this.board.element.classList.toggle('heated', Boolean(heat));
    this.board.paint('heat', (geometry) => (insight && heat ? heat(insight, geometry) : []));
    const isLabel = (/** @type {SVGElement} */ sign) => Number(sign.classList.contains('label'));
    this.board.paint('signs', (geometry) =>
      shown.flatMap(({ signs }) => (insight ? signs(insight, geometry) : [])).sort((a, b) => isLabel(a) - isLabel(b)),
    );
  }
}

/** @type {(index: number, geometry: Geometry) => string} */
const nthCell = (index, { files }) => cellName(index % files, Math.floor(index / files));

/**
 * @param {number[]} values one a cell; White's are positive
 * @param {Geometry} geometry
 */
function tint(values, geometry) {
  const strongest = Math.max(1, ...values.map(Math.abs));
  const square = { x: -CELL / 2, y: -CELL / 2, width: CELL, height: CELL };
  return values.map((value, index) =>
    svg('rect', {
      ...square,
      class: value > 0 ? 'for-white' : 'for-black',
      opacity: STRONGEST_TINT * (Math.abs(value) / strongest),
      transform: geometry.onto(nthCell(index, geometry)),
    }),
  );
}

/**
 * @param {Geometry} geometry
 * @param {string} cell
 * @param {string} text
 * @param {string} look a class
 * @param {string} offset from the middle of the cell
 */
function drawLabel(geometry, cell, text, look, offset) {
  const width = 16 + 11 * text.length;
  const plate = svg('rect', { x: -width / 2, y: -12, width, height: 24, rx: 12 });
  const transform = `${geometry.onto(cell)} translate(${offset})`;
  return svg('g', { class: `label ${look}`, transform }, plate, svg('text', {}, text));
}

/**
 * The best empty cell gets the full tint, and the worst none.
 * @type {Drawing}
 */
function tintPlaces({ worth, fen }, geometry) {
  const { turn, towers } = readFen(fen);
  const isEmpty = (/** @type {number} */ index) => !towers.has(nthCell(index, geometry));
  const least = Math.min(...worth[turn].filter((_, index) => isEmpty(index)));
  const sign = turn === 'white' ? 1 : -1;
  return tint(
    worth[turn].map((value, index) => (isEmpty(index) ? sign * (value - least) : 0)),
    geometry,
  );
}

/** @type {Drawing} */
function drawWorth({ worth, drawn }, geometry) {
  return worth.towers.map(({ cell }, index) => drawLabel(geometry, cell, `${drawn.shares[index]}%`, 'worth', '0 37'));
}

/** @type {Drawing} */
function drawExtrema({ extrema: { peaks, troughs } }, geometry) {
  /** @type {(found: Extremum[], sign: string) => SVGElement[]} */
  const flags = (found, sign) =>
    found.slice(0, SHOWN_EXTREMA).map(({ cell }) => drawLabel(geometry, cell, sign, 'extremum', '34 -36'));
  return [...flags(peaks, '▲'), ...flags(troughs, '▼')];
}

/**
 * Arrows for every threat would bury the board, so only each side's gravest has them.
 * @type {Drawing}
 */
function drawThreats({ threats, drawn }, geometry) {
  const gravest = threats.filter((threat) => threats.find(({ side }) => side === threat.side) === threat);
  const cells = threats.map(({ cell }) => cell);
  return [
    ...paintRings(cells, 'threatened')(geometry),
    ...gravest.flatMap(({ cell, by }) => by.map((origin) => drawArrow(geometry, [origin, cell], 'threat'))),
    ...paintMoves(drawn.dangers[0]?.line.slice(0, 1) ?? [], 'danger')(geometry),
  ];
}

/** @type {Drawing} */
function drawPlan({ drawn }, geometry) {
  const line = drawn.global?.line.length ? drawn.global.line : drawn.local;
  const steps = line.filter((_, ply) => ply % 2 === 0).slice(0, SHOWN_STEPS);
  const numbers = steps.map(({ route }, index) =>
    drawLabel(geometry, route[0].cell, String(index + 1), 'step', `${24 * index - 36} -36`),
  );
  return [...paintMoves(steps, 'planned')(geometry), ...numbers];
}
