// The engine as its user holds it, whichever kind of worker it runs in. `index.d.ts` describes it.

/** @typedef {{postMessage(message: string): void, terminate(): unknown}} Port */
/** @typedef {(hear: (line: string) => void, end: (error?: Error) => void) => Port} Start */

export class Client extends EventTarget {
  #worker;
  #life = new AbortController();

  /** @param {Start} start */
  constructor(start) {
    super();
    this.#worker = start(
      (data) => this.#life.signal.aborted || this.dispatchEvent(new MessageEvent('message', { data })),
      (error) => this.#end(error),
    );
  }

  /** @param {string} commands */
  postMessage(commands) {
    if (typeof commands !== 'string') throw new TypeError(`a command is a string, not ${typeof commands}`);
    this.#life.signal.throwIfAborted();
    this.#worker.postMessage(commands);
  }

  /**
   * @param {string} commands
   * @param {string} last
   * @returns {Promise<string[]>}
   */
  async ask(commands, last) {
    if (typeof last !== 'string') throw new TypeError('ask needs the beginning of the last line, such as "bestmove"');
    this.postMessage(commands);
    const [life, asking] = [this.#life.signal, new AbortController()];
    /** @type {string[]} */
    const lines = [];
    await new Promise((resolve, reject) => {
      /** @param {Event} event */
      const hear = (event) => {
        const line = /** @type {MessageEvent<string>} */ (event).data;
        lines.push(line);
        if (line.startsWith(last)) resolve(asking.abort());
      };
      this.addEventListener('message', hear, { signal: asking.signal });
      life.addEventListener('abort', () => reject(life.reason), { signal: asking.signal });
    });
    return lines;
  }

  terminate() {
    this.#end();
  }

  /** @param {Error} [error] */
  #end(error) {
    if (this.#life.signal.aborted) return;
    this.#life.abort(error ?? new Error('the engine has ended'));
    this.#worker.terminate();
    if (error) this.dispatchEvent(new MessageEvent('error', { data: error }));
    this.dispatchEvent(new Event('close'));
  }
}
