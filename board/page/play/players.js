// The two players' strips: name, mass and clock.

/** @import { Side, GameView } from '../lib/types.js' */
/** @import { Stage } from '../board/stage.js' */
import { towerIcon } from '../board/tower.js';
import { isOnline } from '../lib/connection.js';
import { fill, html } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { opponent, plural } from '../lib/text.js';
import { playerName } from './seats.js';

const TICK_MS = 100;
const HURRY_MS = 10_000;

export class Players {
  /** @type {GameView | null} */
  #game = null;
  #receivedAt = 0;
  /** When the server was last known to be there. The clocks stand while it is away. */
  #onlineAt = 0;
  #clocks = { white: html('time', { class: 'clock' }), black: html('time', { class: 'clock' }) };

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(stage, signal) {
    this.stage = stage;
    stage.flipped = () => this.#game && this.show(this.#game);
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** @param {GameView} game */
  show(game) {
    if (game !== this.#game) [this.#game, this.#receivedAt] = [game, performance.now()];
    const near = this.stage.board.geometry.flipped ? 'black' : 'white';
    fill(this.stage.above, this.#strip(game, opponent(near)));
    fill(this.stage.below, this.#strip(game, near));
    this.#tick();
  }

  /**
   * @param {GameView} game
   * @param {Side} side
   */
  #strip(game, side) {
    const { towers, turn } = readFen(game.plies.at(-1)?.fen ?? game.fen);
    const massOf = (/** @type {Side} */ owner) =>
      [...towers.values()].reduce((sum, tower) => sum + (tower.side === owner ? tower.mass : 0), 0);
    const lead = massOf(side) - massOf(opponent(side));
    const present = { engine: true, guest: game.guest_present, person: game.host_present }[game.setup[side].kind];
    const helped = game.setup[side].kind === 'person' && game.engine_help;
    const notes = [
      `Mass ${massOf(side)}${lead > 0 ? `, ${lead} ahead` : ''}`,
      !present && 'not here',
      helped && `asked the engine about ${plural(helped, 'position')}`,
    ];
    const details = notes.filter(Boolean).join(' · ');
    return html(
      'div',
      { class: turn === side && !game.result ? 'player to-move' : 'player', 'data-side': side },
      towerIcon({ side, mass: 3 }),
      html('div', {}, html('strong', {}, playerName(game, side)), html('small', {}, details)),
      game.clocks && this.#clocks[side],
    );
  }

  #tick() {
    const game = this.#game;
    if (!game?.clocks) return;
    if (isOnline()) this.#onlineAt = performance.now();
    const { turn } = readFen(game.plies.at(-1)?.fen ?? game.fen);
    for (const side of /** @type {Side[]} */ ([turn, opponent(turn)])) {
      const spent = game.clocks.running && side === turn ? this.#onlineAt - this.#receivedAt : 0;
      const left = Math.max(0, game.clocks[side] - spent);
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
