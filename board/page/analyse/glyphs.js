// The glyphs that a person can give a move: one for the move itself, and one for the position after it.

/** @typedef {Record<number, [sign: string, meaning: string]>} Group by their numbers in PGN */

/** @type {Group} */
export const OF_THE_MOVE = {
  1: ['!', 'Good move'],
  2: ['?', 'Mistake'],
  3: ['!!', 'Brilliant move'],
  4: ['??', 'Blunder'],
  5: ['!?', 'Interesting move'],
  6: ['?!', 'Dubious move'],
};

/** @type {Group} */
export const OF_THE_POSITION = {
  10: ['=', 'Level'],
  13: ['∞', 'Unclear'],
  14: ['+=', 'White is a little better'],
  15: ['=+', 'Black is a little better'],
  16: ['±', 'White is better'],
  17: ['∓', 'Black is better'],
  18: ['+−', 'White is winning'],
  19: ['−+', 'Black is winning'],
};

/** @param {number} glyph */
export const glyphText = (glyph) => OF_THE_MOVE[glyph]?.[0] ?? ` ${OF_THE_POSITION[glyph]?.[0] ?? `$${glyph}`}`;

/**
 * Puts a glyph in the place of any other of its group.
 * @param {number[]} glyphs
 * @param {Group} group
 * @param {number} glyph 0 for none
 */
export const withGlyph = (glyphs, group, glyph) =>
  [...glyphs.filter((known) => !(known in group)), ...(glyph ? [glyph] : [])].sort((a, b) => a - b);
