// Calls into the module that can pause. Binaryen's Asyncify unwinds their frames into memory, and rewinds them later.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} __stack_pointer
 * @property {(frames: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(frames: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 * @property {() => void} speak_protocol
 * @property {() => void} serve_board
 * @property {() => void} run_fiber
 */

const PAGE_BYTES = 1 << 16;
/** As much as a native search has. Only what is touched takes up memory. */
const STACK_BYTES = 16 << 20;

export class Fiber {
  #exports;
  #entry;
  /** The stack grows down towards this address, and the unwound frames grow up from it. */
  #base;
  #stackPointer = 0;
  #isPaused = false;

  /**
   * @param {Exports} exports
   * @param {() => void} entry
   */
  constructor(exports, entry) {
    this.#exports = exports;
    this.#entry = entry;
    this.#base = exports.memory.grow(STACK_BYTES / PAGE_BYTES) * PAGE_BYTES;
  }

  /** Runs until the next pause, and says whether it has ended instead. After its end it begins again. */
  resume() {
    const { __stack_pointer: pointer, asyncify_start_rewind, asyncify_stop_unwind } = this.#exports;
    const outer = pointer.value;
    pointer.value = this.#isPaused ? this.#stackPointer : this.#base + STACK_BYTES;
    if (this.#isPaused) asyncify_start_rewind(this.#base);
    this.#entry();
    if (this.#isPaused) asyncify_stop_unwind();
    pointer.value = outer;
    return !this.#isPaused;
  }

  /**
   * For an import that pauses. The module calls it twice: to pause, and again when it has been resumed.
   * @returns {boolean} whether this is the first time
   */
  pause() {
    const { memory, __stack_pointer: pointer, asyncify_start_unwind, asyncify_stop_rewind } = this.#exports;
    this.#isPaused = !this.#isPaused;
    if (this.#isPaused) {
      this.#stackPointer = pointer.value;
      // The frames begin with the bounds of their room.
      new Uint32Array(memory.buffer, this.#base, 2).set([this.#base + 8, this.#stackPointer]);
      asyncify_start_unwind(this.#base);
    } else {
      asyncify_stop_rewind();
    }
    return this.#isPaused;
  }
}
