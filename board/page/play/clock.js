// The game's clock on the screen. The board keeps it and tells the time each second; this counts down in between.

/** @import { Clocks, Side } from '../lib/types.js' */
import { isOnline } from '../lib/connection.js';
import { html } from '../lib/dom.js';
import { SIDES } from '../lib/text.js';

const TICK_MS = 100;
const HURRY_MS = 10_000;
/** After so long without a word from the board, a running clock is only a guess. */
const LONGEST_SILENCE_MS = 4000;

export class Clock {
  faces = { white: html('time', { class: 'clock' }), black: html('time', { class: 'clock' }) };
  isInDoubt = false;
  /** @type {{clocks: Clocks, turn: Side, at: number} | null} */
  #told = null;

  /**
   * @param {() => unknown} doubtChanged
   * @param {AbortSignal} signal
   */
  constructor(doubtChanged, signal) {
    this.doubtChanged = doubtChanged;
    const timer = setInterval(() => this.#draw(), TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /**
   * @param {Clocks | null} clocks
   * @param {Side} turn
   */
  set(clocks, turn) {
    this.#told = clocks && { clocks, turn, at: performance.now() };
    this.#draw();
  }

  #draw() {
    if (!this.#told) return;
    const { clocks, turn, at } = this.#told;
    const spent = clocks.running ? performance.now() - at : 0;
    const isInDoubt = clocks.running && (!isOnline() || spent > LONGEST_SILENCE_MS);
    for (const side of SIDES) {
      const left = Math.max(0, clocks[side] - (side === turn ? spent : 0));
      this.faces[side].textContent = clockText(left) + (isInDoubt ? '?' : '');
      this.faces[side].classList.toggle('hurry', left < HURRY_MS);
    }
    if (isInDoubt === this.isInDoubt) return;
    this.isInDoubt = isInDoubt;
    this.doubtChanged();
  }
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < HURRY_MS ? `.${Math.floor(milliseconds / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}
