// The one connection to the board. A request that is still open when it drops is sent
// again on the next one, so every request must be safe to repeat.

/** @import { Greeting } from './types.js' */
import { openChannel } from './transport.js';

const LARGEST_REQUEST = 4 << 20;

/** @typedef {{text: string, resolve: (result: any) => void, reject: (error: Error) => void}} Pending */

/** @type {Map<number, Pending & {progress?: (progress: any) => unknown}>} */
const pending = new Map();
/** @type {((text: string) => void) | null} */
let send = null;
/** @type {Greeting} */
let greeted;
let lastId = 0;

/** The server's reason for not doing what it was asked. */
class Refusal extends Error {
  name = 'Refusal';
}

/** What the server said of itself when the connection opened. */
export const greeting = () => greeted;

export const isOnline = () => send !== null;

/** The page loads this module first, so the connection opens while the others arrive. */
export const connected = connect();

/** @param {string} trouble empty if there is none */
function report(trouble) {
  const banner = document.querySelector('.offline');
  if (banner && banner.textContent !== trouble) Object.assign(banner, { textContent: trouble, hidden: !trouble });
}

/**
 * Connects, and keeps connecting.
 * @returns {Promise<Greeting>}
 */
function connect() {
  return new Promise((resolve) => {
    const open = () => {
      const sender = openChannel(
        (data) => {
          const message = JSON.parse(data);
          if (!message.greeting) return deliver(message);
          [send, greeted] = [sender, message.greeting];
          for (const { text } of pending.values()) sender(text);
          report('');
          resolve(greeted);
        },
        (trouble, retryMs) => {
          send = null;
          report(trouble);
          setTimeout(open, retryMs);
        },
      );
    };
    open();
  });
}

/** @param {{id: number, progress?: unknown, result?: unknown, error?: string}} message */
function deliver({ id, progress, result, error }) {
  const request = pending.get(id);
  if (!request) return;
  if (progress !== undefined) return void request.progress?.(progress);
  pending.delete(id);
  if (error === undefined) request.resolve(result);
  else request.reject(new Refusal(error));
}

/**
 * Asks the server. Once the signal aborts, the work stops and the promise never settles, so that
 * no caller acts on an answer that has gone stale.
 * @param {string} type
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @param {(progress: any) => unknown} [progress]
 * @returns {Promise<any>}
 */
export function ask(type, fields = {}, signal = undefined, progress = undefined) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return;
    const id = ++lastId;
    const text = JSON.stringify({ id, type, ...fields });
    if (new TextEncoder().encode(text).length > LARGEST_REQUEST) {
      return reject(new Refusal(`That is too large: the board takes at most ${LARGEST_REQUEST >> 20} MiB at once.`));
    }
    pending.set(id, { text, resolve, reject, progress });
    signal?.addEventListener('abort', () => pending.delete(id) && send?.(JSON.stringify({ id, type: 'cancel' })));
    send?.(text);
  });
}

/**
 * The text of a refusal. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** Hands out signals of which only the newest is live, and none once `lifetime` has aborted. */
export class Latest {
  #current = new AbortController();

  /** @param {AbortSignal} [lifetime] */
  constructor(lifetime) {
    this.lifetime = lifetime;
    lifetime?.addEventListener('abort', () => this.#current.abort());
  }

  renew() {
    this.#current.abort();
    if (!this.lifetime?.aborted) this.#current = new AbortController();
    return this.#current.signal;
  }
}
