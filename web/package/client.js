// The engine as its user holds it, whichever kind of worker it runs in. `index.d.ts` describes it.

import { Answers, Request } from './answers.js';

/** @typedef {{postMessage(message: string): void, terminate(): unknown}} Port */
/** @typedef {(hear: (line: string) => void, end: (error?: Error) => void) => Port} Start */

export class Client extends EventTarget {
  #worker;
  #answers = new Answers();
  #life = new AbortController();

  /** @param {Start} start */
  constructor(start) {
    super();
    this.#worker = start(
      (line) => this.#hear(line),
      (error) => this.#end(error),
    );
  }

  /** @param {string} commands */
  postMessage(commands) {
    this.#send(commands);
    this.#answers.expect(new Request(commands));
  }

  /**
   * @param {string} commands
   * @param {string} last
   * @returns {Promise<string[]>}
   */
  async ask(commands, last) {
    if (typeof last !== 'string') throw new TypeError('ask needs the beginning of the last line, such as "bestmove"');
    this.#send(commands);
    return new Promise((resolve, reject) => this.#answers.expect(new Request(commands, last), { resolve, reject }));
  }

  terminate() {
    this.#end();
  }

  /** @param {string} commands */
  #send(commands) {
    if (typeof commands !== 'string') throw new TypeError(`a command is a string, not ${typeof commands}`);
    this.#life.signal.throwIfAborted();
    this.#worker.postMessage(commands);
  }

  /** @param {string} line */
  #hear(line) {
    if (this.#life.signal.aborted) return;
    // A listener may ask anew, and this line is no answer to that.
    this.#answers.hear(line);
    this.dispatchEvent(new MessageEvent('message', { data: line }));
  }

  /** @param {Error} [error] */
  #end(error) {
    if (this.#life.signal.aborted) return;
    this.#life.abort(error ?? new Error('the engine has ended'));
    this.#answers.fail(this.#life.signal.reason);
    this.#worker.terminate();
    if (error) this.dispatchEvent(new MessageEvent('error', { data: error }));
    this.dispatchEvent(new Event('close'));
  }
}
