// What a review's verdicts look like.

/** @import { TreeNode } from './tree.js' */

/** PGN's glyphs, by number. */
export const GLYPHS = ['', '!', '?', '!!', '??', '!?', '?!'];

/** @type {Record<string, {glyph: number, plural: string}>} the verdicts that are faults, with their PGN glyphs */
export const FAULTS = {
  inaccuracy: { glyph: 6, plural: 'Inaccuracies' },
  mistake: { glyph: 2, plural: 'Mistakes' },
  blunder: { glyph: 4, plural: 'Blunders' },
};

/** @param {TreeNode} node */
export const faultOf = ({ review }) => (review && FAULTS[review.verdict]) ?? null;

/**
 * A person's glyphs, or else the review's.
 * @param {TreeNode} node
 */
export function glyphsOf(node) {
  const fault = faultOf(node);
  return node.glyphs.length === 0 && fault ? [fault.glyph] : node.glyphs;
}
