// Makes the review of a tree's main line, or goes on with one that was interrupted.

/** @import { Review } from '../lib/types.js' */
/** @import { Tree } from './tree.js' */
import { ask } from '../lib/connection.js';

/** What a finished review says of the whole game. */
const TAGS = ['ReviewLevel', 'WhiteAccuracy', 'BlackAccuracy'];

/**
 * A move keeps what was found for it until the whole review is finished.
 * @param {Tree} tree
 */
export const isInterrupted = (tree) => tree.root.sequel().some(({ review }) => review?.found);

/** @param {Tree} tree */
export function isReviewed(tree) {
  const line = tree.root.sequel();
  return line.length > 0 && line.every(({ review }) => review && !review.found);
}

/**
 * A review from before there were levels has none.
 * @param {Tree} tree
 */
export function levelOf(tree) {
  const [, level, remark] = /^([1-9]|10)( .*)?$/.exec(new Map(tree.tags).get('ReviewLevel') ?? '') ?? [];
  return level ? { level: Number(level), isEstimated: Boolean(remark) } : null;
}

/**
 * @param {Tree} tree
 * @param {number | null} level in place of the players' own
 * @param {AbortSignal} signal
 * @param {(share: number) => unknown} stepped is told how much is done, from 0 to 1
 */
export async function reviewMainLine(tree, level, signal, stepped) {
  const [line, tags] = [tree.root.sequel(), new Map(tree.tags)];
  const known = line.map(({ review }) => review?.found);
  const chosen = level ?? (isInterrupted(tree) ? levelOf(tree)?.level : null) ?? null;
  const bookPlies = line.findLastIndex(({ comment }) => /^\(?book\)?$/i.test(comment)) + 1;
  const request = {
    ...tree.place(tree.end()),
    opening: Number(/^\d{1,4}$/.exec(tags.get('OpeningPlies') ?? '') ?? bookPlies),
    level: chosen,
    players: [tags.get('White') ?? '', tags.get('Black') ?? ''],
    found: known.slice(0, [...known, undefined].indexOf(undefined)),
  };
  /** @param {{index: number, review: Review}} step */
  const keep = ({ index, review }) => {
    line[index].review = { found: line[index].review?.found, ...review };
    // The searches go forward through the game, and then the judgements go back.
    stepped((review.found ? index + 1 : 2 * line.length - index) / (2 * line.length));
  };
  const otherTags = () => tree.tags.filter(([name]) => !TAGS.includes(name));
  tree.tags = otherTags();
  // The choice is stored at once, so that an interrupted review goes on with it.
  if (chosen) tree.tags = [...tree.tags, ['ReviewLevel', String(chosen)]];
  /** @type {{moments: number[], tags: [string, string][]}} */
  const whole = await ask('review', request, signal, keep);
  for (const [index, node] of line.entries()) {
    node.review &&= { ...node.review, found: undefined, moment: whole.moments.includes(index) };
  }
  tree.tags = [...otherTags(), ...whole.tags];
}
