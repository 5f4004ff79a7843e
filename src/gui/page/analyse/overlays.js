// What the analysis draws on the board.

/** @import { Extremum, Insight } from '../lib/types.js' */
/** @import { Painter } from '../board/board.js' */
import { drawArrow, sketchMove } from '../board/arrows.js';
import { CELL } from '../board/geometry.js';
import { svg } from '../lib/dom.js';
import { cellName } from '../lib/notation.js';

const STRONGEST_TINT = 0.7;
const SHOWN_EXTREMA = 3;
const SHOWN_STEPS = 4;

/** @type {(insight: Insight) => Painter} */
export const paintField =
  ({ field }) =>
  (geometry) => {
    const strongest = Math.max(1, ...field.map(Math.abs));
    return field.map((force, index) =>
      svg('rect', {
        class: force > 0 ? 'for-white' : 'for-black',
        x: -CELL / 2,
        y: -CELL / 2,
        width: CELL,
        height: CELL,
        opacity: STRONGEST_TINT * (Math.abs(force) / strongest),
        transform: geometry.onto(cellName(index % geometry.files, Math.floor(index / geometry.files))),
      }),
    );
  };

/** @type {(insight: Insight) => Painter} */
export const paintExtrema =
  ({ extrema }) =>
  (geometry) => {
    /** @type {(sign: string) => (extremum: Extremum) => SVGElement} */
    const flag =
      (sign) =>
      ({ cell, value }) =>
        svg(
          'g',
          { class: 'extremum', transform: `${geometry.onto(cell)} translate(0 38)` },
          svg('rect', { x: -30, y: -10, width: 60, height: 20, rx: 10 }),
          svg('text', {}, `${sign} ${Math.abs(value)}`),
        );
    return [
      ...extrema.peaks.slice(0, SHOWN_EXTREMA).map(flag('▲')),
      ...extrema.troughs.slice(0, SHOWN_EXTREMA).map(flag('▼')),
    ];
  };

/**
 * A ring on each threatened tower. Arrows for them all would bury the board, so only each side's gravest has them.
 * @type {(insight: Insight) => Painter}
 */
export const paintThreats =
  ({ threats }) =>
  (geometry) =>
    threats.flatMap(({ cell, side, by }) => {
      const isGravest = threats.find((threat) => threat.side === side)?.cell === cell;
      const arrows = isGravest ? by.map((origin) => drawArrow(geometry, [origin, cell], 'threat')) : [];
      return [svg('circle', { class: 'threatened', r: 46, transform: geometry.onto(cell) }), ...arrows];
    });

/** @type {(insight: Insight) => Painter} */
export const paintPlan =
  ({ plan }) =>
  (geometry) =>
    (plan.local ?? plan.global).steps.slice(0, SHOWN_STEPS).flatMap((move) => sketchMove(geometry, move, 'planned'));
