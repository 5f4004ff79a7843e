// Keeps analyses on the server. Each edit is first put into the browser's storage, and stays there until the server
// has it, so a reload or a lost connection loses nothing.

/** @import { Analysis, Stamp, StoredAnalysis } from '../lib/types.js' */
import { ask, reasonOf } from '../lib/connection.js';
import { recall, remember, rememberedKeys } from '../lib/storage.js';
import { toast } from '../lib/toast.js';

/** @typedef {{analysis: string, base: Stamp | null, stamp: Stamp, content: StoredAnalysis}} Draft */

const DRAFTS = 'unsaved.';

export const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {string} name */
const copyName = (name) => `${name} (copy)`;

/** Saves the edits that one tab makes to one analysis. */
export class Saver {
  #stamp = { writer: randomId(), edit: 0 };
  /** @type {Draft | null} the latest edit that the server does not have */
  #draft = null;
  #isSending = false;

  /**
   * @param {string} id
   * @param {Stamp | null} base the stored version on which the edits build
   * @param {(name: (name: string) => string) => unknown} forked another tab has changed it, so this goes on as a copy
   */
  constructor(id, base, forked) {
    this.id = id;
    this.base = base;
    this.forked = forked;
  }

  get isIdle() {
    return this.#draft === null;
  }

  /** @param {StoredAnalysis} content */
  save(content) {
    this.#stamp = { ...this.#stamp, edit: this.#stamp.edit + 1 };
    this.#draft = { analysis: this.id, base: this.base, stamp: this.#stamp, content };
    remember(DRAFTS + this.#stamp.writer, this.#draft);
    if (!this.#isSending) this.#send();
  }

  async #send() {
    this.#isSending = true;
    try {
      while (this.#draft) {
        const draft = this.#draft;
        if (await ask('save_analysis', draft)) {
          this.base = draft.stamp;
          if (this.#draft === draft) this.#draft = null;
        } else {
          [this.id, this.base] = [randomId(), null];
          this.save({ ...this.#draft.content, name: copyName(this.#draft.content.name) });
          this.forked(copyName);
        }
      }
      remember(DRAFTS + this.#stamp.writer, null);
    } catch (error) {
      toast(`This analysis is not saved yet: ${reasonOf(error)}`);
    } finally {
      this.#isSending = false;
    }
  }
}

/** Hands the server what earlier visits have left in the browser. */
export async function saveLeftovers() {
  takeOverSingleSlot();
  for (const key of rememberedKeys(DRAFTS)) {
    const draft = recall(key, /** @type {Draft | null} */ (null));
    try {
      if (draft && !(await ask('save_analysis', draft))) {
        const content = { ...draft.content, name: copyName(draft.content.name) };
        await ask('save_analysis', { ...draft, analysis: draft.stamp.writer, base: null, content });
      }
      if (recall(key, draft)?.stamp.edit === draft?.stamp.edit) remember(key, null);
    } catch (error) {
      toast(`An earlier analysis is not saved yet: ${reasonOf(error)}`);
    }
  }
}

/** Version 0.1.0 of the page kept one analysis, under `study`, and its current move under `study-move`. */
function takeOverSingleSlot() {
  const record = recall('study', null);
  if (!record) return;
  const id = randomId();
  const content = { name: 'Earlier analysis', flipped: false, record };
  // The old copy goes first, since the storage may have no room for both.
  remember('study', null);
  if (!remember(DRAFTS + id, { analysis: id, base: null, stamp: { writer: id, edit: 1 }, content })) {
    return void remember('study', record);
  }
  remember('analysis', { address: id, move: recall('study-move', -1) });
  remember('study-move', null);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis | null>}
 */
export const loadAnalysis = (id, signal) => ask('analysis', { analysis: id }, signal);
