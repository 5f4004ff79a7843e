// The two players' strips: name, mass and clock.

/** @import { Side, Table } from '../lib/types.js' */
/** @import { Stage } from '../board/stage.js' */
import { towerIcon } from '../board/tower.js';
import { fill, html } from '../lib/dom.js';
import { opponent, readFen } from '../lib/notation.js';
import { playerName } from './seats.js';

const TICK_MS = 100;
const HURRY_MS = 10_000;

export class Players {
  /** @type {Table | null} */
  #table = null;
  #receivedAt = 0;
  #clocks = { white: html('time', { class: 'clock' }), black: html('time', { class: 'clock' }) };

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(stage, signal) {
    this.stage = stage;
    stage.flipped = () => this.#table && this.show(this.#table);
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** @param {Table} table */
  show(table) {
    if (table !== this.#table) [this.#table, this.#receivedAt] = [table, performance.now()];
    const near = this.stage.board.geometry.flipped ? 'black' : 'white';
    fill(this.stage.above, this.#strip(table, opponent(near)));
    fill(this.stage.below, this.#strip(table, near));
    this.#tick();
  }

  /**
   * @param {Table} table
   * @param {Side} side
   */
  #strip(table, side) {
    const { towers, turn } = readFen(table.plies.at(-1)?.fen ?? table.fen);
    const massOf = (/** @type {Side} */ owner) =>
      [...towers.values()].reduce((sum, tower) => sum + (tower.side === owner ? tower.mass : 0), 0);
    const lead = massOf(side) - massOf(opponent(side));
    const present = { engine: true, guest: table.guest_present, person: table.host_present }[table.setup[side].kind];
    const details = `Mass ${massOf(side)}${lead > 0 ? ` (+${lead})` : ''}${present ? '' : ' · not here'}`;
    return html(
      'div',
      { class: turn === side && !table.result ? 'player to-move' : 'player', 'data-side': side },
      towerIcon({ side, mass: 3 }),
      html('div', {}, html('strong', {}, playerName(table, side)), html('small', {}, details)),
      table.clocks && this.#clocks[side],
    );
  }

  #tick() {
    const table = this.#table;
    if (!table?.clocks) return;
    const turn = (table.plies.at(-1)?.fen ?? table.fen).includes(' w ') ? 'white' : 'black';
    for (const side of /** @type {Side[]} */ ([turn, opponent(turn)])) {
      const spent = table.clocks.running && side === turn ? performance.now() - this.#receivedAt : 0;
      const left = Math.max(0, table.clocks[side] - spent);
      this.#clocks[side].textContent = clockText(left);
      this.#clocks[side].classList.toggle('hurry', left < HURRY_MS);
    }
  }
}

/** @param {number} milliseconds */
function clockText(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < HURRY_MS ? `.${Math.floor(milliseconds / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}
