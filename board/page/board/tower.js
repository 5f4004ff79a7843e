// Draws a tower as a stack of discs, one for each unit of mass, around the point (0, 0).

/** @import { Tower } from '../lib/types.js' */
import { svg } from '../lib/dom.js';

const RADIUS = 36;
const DEPTH = 23;

// Discs grow thinner as a tower grows, so that the tallest still fits its cell.
const TALLEST = 54;
const SQUEEZE = 5;

/** @param {number} mass */
const heightOf = (mass) => TALLEST * (1 - Math.exp(-mass / SQUEEZE));

/**
 * The patch of a tower on which its mass is written.
 * @param {Tower} tower
 * @param {string} transform
 */
export function drawMassPatch({ mass }, transform) {
  return svg('ellipse', { cy: -heightOf(mass) / 2, rx: mass < 10 ? 17 : 23, ry: 17, transform });
}

/** @param {Tower} tower */
export function drawTower({ side, mass }) {
  const height = heightOf(mass);
  const [top, foot] = [-height / 2, height / 2];
  /** @param {number} y */
  const rim = (y) => `${-RADIUS} ${y}A${RADIUS} ${DEPTH} 0 0 0 ${RADIUS} ${y}`;
  const wall = `M${-RADIUS} ${top}L${rim(foot)}V${top}Z`;
  const seams = Array.from({ length: mass - 1 }, (_, disc) => `M${rim(top + (height * (disc + 1)) / mass)}`);
  return svg(
    'g',
    { class: `tower ${side}` },
    svg('ellipse', { class: 'shadow', cx: 2, cy: foot + 3, rx: RADIUS + 2, ry: DEPTH + 1 }),
    svg('path', { class: 'wall', d: wall }),
    svg('path', { fill: 'url(#roundness)', d: wall }),
    mass > 1 && svg('path', { class: 'seams', d: seams.join('') }),
    svg('ellipse', { class: 'lid', cy: top, rx: RADIUS, ry: DEPTH }),
    svg('ellipse', { class: 'inlay', cy: top, rx: RADIUS - 6, ry: DEPTH - 4.5 }),
    svg('text', { class: mass === 1 ? 'mass unit' : 'mass', y: top }, String(mass)),
  );
}

/**
 * A tower on its own, to stand in a line of text or a button.
 * @param {Tower} tower
 */
export function towerIcon(tower) {
  return svg('svg', { class: 'tower-icon', viewBox: '-50 -50 100 100', 'aria-hidden': 'true' }, drawTower(tower));
}

/** The light on a tower's wall, which every drawing on the page shares. */
function defineLight() {
  const stops = [
    ['#000', 0.14],
    ['#fff', 0.22],
    ['#fff', 0],
    ['#000', 0.12],
    ['#000', 0.3],
  ];
  const gradient = stops.map(([colour, opacity], index) =>
    svg('stop', { offset: index / (stops.length - 1), 'stop-color': colour, 'stop-opacity': opacity }),
  );
  const light = svg('linearGradient', { id: 'roundness' }, ...gradient);
  document.body.append(svg('svg', { class: 'definitions', 'aria-hidden': 'true' }, light));
}

defineLight();
