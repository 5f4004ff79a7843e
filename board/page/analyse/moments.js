// The moves that decided a game, and what an error loses, in words and on the board.

/** @import { Stage } from '../board/stage.js' */
/** @import { Geometry } from '../board/geometry.js' */
/** @import { TreeNode } from './tree.js' */
import { drawMove, paintRings } from '../board/arrows.js';
import { drawDiagram } from '../board/diagram.js';
import { html } from '../lib/dom.js';
import { moveText } from '../lib/move-text.js';
import { capitalise, moveNumber } from '../lib/text.js';
import { GLYPHS, faultOf } from './verdicts.js';

/** The parts of a review's comment on an error. */
const REMARK = /^\w+ \((?<from>\d+)% to (?<to>\d+)%\)\. ?(?<why>.*?) ?Better is /;

/**
 * What is wrong with a move: the tower that it loses, if it loses one.
 * @param {TreeNode} fault
 */
export const lossInWords = ({ review }) => review?.loss?.words ?? REMARK.exec(review?.comment ?? '')?.groups?.why ?? '';

/**
 * The move, a ring round each tower that it loses, and the move that takes them.
 * @param {Geometry} geometry
 * @param {TreeNode} fault
 */
export function drawFault(geometry, { ply, review }) {
  const { cells = [], plies = [] } = review?.loss ?? {};
  const take = plies.slice(-1).flatMap((last) => drawMove(geometry, last, 'threat'));
  return [...drawMove(geometry, ply, 'mistaken'), ...take, ...paintRings(cells, 'lost')(geometry)];
}

/**
 * A move's number, the move and its mark.
 * @param {TreeNode} fault
 */
export function faultHeading(fault) {
  const glyph = faultOf(fault)?.glyph ?? 0;
  return [
    html('small', {}, moveNumber(fault.ply, true)),
    moveText(fault.ply),
    html('b', { class: `glyph-${glyph}` }, GLYPHS[glyph]),
  ];
}

/**
 * A picture of what the move allows, and the words beside it.
 * @param {TreeNode} moment
 * @param {Stage} stage
 */
export function momentCard(moment, stage) {
  const { ply, review } = moment;
  const line = [ply, ...(review?.loss?.plies ?? [])];
  const before = line.at(-2)?.fen ?? moment.parent?.ply.fen ?? ply.fen;
  const { from, to } = REMARK.exec(review?.comment ?? '')?.groups ?? {};
  const fall = from !== to && ` ${capitalise(ply.side)}’s chances fall from ${from}% to ${to}%.`;
  const better = `Better is ${review?.best[0]?.move}. ${review?.loss ? '' : review?.reason}`.trim();
  return [
    drawDiagram(before, line.at(-1)?.words ?? '', line.at(-1), stage.board.geometry.flipped),
    html(
      'span',
      {},
      ...faultHeading(moment),
      html('span', { class: 'told' }, `${ply.words} `, html('b', {}, lossInWords(moment))),
      html('span', { class: 'told muted' }, better, fall),
    ),
  ];
}
