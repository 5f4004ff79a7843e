// The messages that wait for the module.

/** A longer time makes a timer fire at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export class Inbox {
  /** @type {(string | null)[]} */
  #messages = [];
  #wake = () => {};
  /** @type {MessageChannel | undefined} */
  #channel;

  /** @param {string | null} message null says that no more will come */
  push(message) {
    // Half of a surrogate pair has no place in Rust's strings.
    this.#messages.push(message?.toWellFormed() ?? null);
    this.#wake();
  }

  /** @param {number | null} patience how many milliseconds to wait for a message; null is for ever */
  async take(patience) {
    let timer;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      if (this.#messages.length > 0) this.#wake();
      else if (patience === 0) this.#afterEvents(this.#wake);
      else if (patience !== null) timer = setTimeout(this.#wake, Math.min(patience, LONGEST_TIMEOUT_MS));
    });
    clearTimeout(timer);
    return this.#messages.splice(0);
  }

  /**
   * A browser makes a timer of 0 wait for 4 ms, which would take a third of the search's time.
   * @param {() => void} callback
   */
  #afterEvents(callback) {
    if (typeof setImmediate === 'function') return void setImmediate(callback);
    this.#channel ??= new MessageChannel();
    this.#channel.port1.onmessage = callback;
    this.#channel.port2.postMessage(null);
  }
}
