// The analysis mode: finds the analysis that the address names, and shows it.

/** @import { Mode } from '../lib/types.js' */
import { ask, reasonOf } from '../lib/connection.js';
import { recall } from '../lib/storage.js';
import { toast } from '../lib/toast.js';
import { openEditor } from './editor.js';
import { loadAnalysis, saveLeftovers } from './library.js';
import { isInterrupted } from './reviewing.js';
import { Study } from './study.js';
import { Tree } from './tree.js';

const START = 'position=startpos';

/** @type {Mode} */
export async function mount(rest, signal) {
  await saveLeftovers();
  const last = recall('analysis', { address: START, move: -1 });
  for (const address of [rest, last.address, START].filter(Boolean)) {
    try {
      return await open(address, address === last.address ? last.move : null, signal);
    } catch (error) {
      const reason = reasonOf(error);
      if (address === rest) toast(reason);
    }
  }
}

/**
 * @param {string} address the id of an analysis, or a link to a position, which may name its analysis
 * @param {number | null} move where the user was in it
 * @param {AbortSignal} signal
 */
async function open(address, move, signal) {
  const link = new URLSearchParams(address.includes('=') ? address : { analysis: address });
  const { analysis: id, variant = 'standard', position, review, bottom, ...tags } = Object.fromEntries(link);
  const stored = id ? await loadAnalysis(id, signal) : null;
  if (!stored && !position) {
    toast('There is no such analysis.');
    return open(START, null, signal);
  }
  const tree = stored
    ? new Tree(stored.record, stored.name)
    : Tree.ofReplay(await ask('replay', { variant, position }, signal), Object.entries(tags));
  const node = move === null ? tree.end() : (tree.nodes()[move] ?? tree.root);
  const showsReview = Boolean(review) || isInterrupted(tree);
  const study = new Study(showsReview ? 'review' : 'moves', signal);
  const flipped = stored?.flipped ?? bottom === 'black';
  const draft = history.state?.draft;
  study.open(tree, node, { address: stored ? id : address, id, stamp: stored?.stamp ?? null, flipped });
  if (draft) await openEditor(study, draft);
  else if (showsReview) study.panes.review.open();
}
