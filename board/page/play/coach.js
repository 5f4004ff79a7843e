// The coach marks the towers that can be taken, and after a blunder shows its refutation and offers the move back.

/** @import { Capture, GameView, Judgement, Side } from '../lib/types.js' */
/** @import { GamePage } from './play.js' */
import { paintMoves, paintRings } from '../board/arrows.js';
import { Latest, ask } from '../lib/connection.js';
import { button, html, muted } from '../lib/dom.js';
import { toggle } from '../lib/fields.js';
import { recall, remember } from '../lib/storage.js';
import { opponent } from '../lib/text.js';

/** The coach is on by default up to this level of the engine. */
const LAST_COACHED_LEVEL = 3;
/** More arrows than this would bury the board; the other towers still get their rings. */
const SHOWN_CAPTURES = 3;

/**
 * The side of a person who plays an engine, and whether the coach is on unless they choose.
 * @param {GameView} game
 * @returns {{side: Side, byDefault: boolean} | null}
 */
function pupil({ yours, setup }) {
  const rival = yours.length === 1 ? setup[opponent(yours[0])] : null;
  return rival?.kind === 'engine' ? { side: yours[0], byDefault: rival.level <= LAST_COACHED_LEVEL } : null;
}

/** @param {GameView} game */
const isCoached = (game) => Boolean(pupil(game) && recall('coach', pupil(game)?.byDefault));

export class Coach {
  /** @type {Capture[]} */
  #captures = [];
  #isAsking = false;
  /** Whether it has paused the game for its question. */
  #holdsClock = false;

  /** @param {GamePage} page */
  constructor(page) {
    this.page = page;
    this.checks = new Latest(page.signal);
  }

  clear() {
    this.#captures = [];
    if (this.#holdsClock && this.page.game?.paused) this.page.act('resume');
    this.#isAsking = this.#holdsClock = false;
    this.page.stage.board.paint('signs');
  }

  /**
   * @param {GameView} game in which the user is to move
   * @param {AbortSignal} signal
   */
  async markCaptures(game, signal) {
    if (!isCoached(game)) return;
    /** @type {Capture[]} */
    const captures = (this.#captures = await ask('captures', this.page.placeAfter(game), signal));
    const rings = paintRings(
      captures.flatMap(({ cells }) => cells),
      'threatened',
    );
    const arrows = paintMoves(captures.slice(0, SHOWN_CAPTURES), 'threat');
    this.page.stage.board.paint('signs', (geometry) => [...rings(geometry), ...arrows(geometry)]);
    this.page.drawPanel();
  }

  /**
   * Checks the user's move while the engine answers it.
   * @param {GameView} game which has just changed
   * @param {boolean} isOneMore whether by one move
   */
  async follow(game, isOneMore) {
    const [last, count] = [game.plies.at(-1), game.plies.length];
    const isOwn = last?.side === pupil(game)?.side;
    if (isOneMore && !isOwn) return;
    const signal = this.checks.renew();
    if (!isOneMore || !last || last.random || count <= game.opening.plies || !isCoached(game)) return;
    /** @type {Judgement} */
    const { refutation } = await ask('judge', { ...this.page.placeAfter(game, count - 1), move: last.move }, signal);
    if (!refutation || !this.page.game?.can_take_back) return;

    const { page } = this;
    page.premove.cancel();
    page.view(count);
    page.stage.builder.end();
    page.stage.board.paint('arrows', paintMoves(refutation.plies.slice(0, 1), 'danger'));
    const show = () => page.stage.board.demonstrate(refutation.plies);
    page.stage.prompt.say('That was a blunder.', refutation.words, () => [
      button('Show the refutation', show, { icon: 'play', look: 'bare' }),
    ]);
    this.#isAsking = true;
    this.#holdsClock = Boolean(page.game?.clocks && !page.game.result);
    page.drawPanel();
    if (this.#holdsClock) await page.act('pause');
  }

  /**
   * Whether its question still stands after a change to the game: the engine's answer, or its own pause.
   * @param {GameView} earlier
   * @param {GameView} game
   */
  asksOn(earlier, game) {
    return this.#isAsking && (game.plies.length === earlier.plies.length + 1 || (game.paused && !earlier.paused));
  }

  /** The buttons that stand in for the tools after a blunder. */
  question() {
    if (!this.#isAsking) return null;
    const { page } = this;
    return [
      button('Take it back', () => page.act('take_back'), { icon: 'back', look: 'primary' }),
      button('Keep the move', () => page.view(Infinity)),
    ];
  }

  /** @param {GameView} game */
  card(game) {
    if (!pupil(game) || game.result) return null;
    const on = isCoached(game);
    const change = (/** @type {boolean} */ wanted) => {
      remember('coach', wanted === pupil(game)?.byDefault ? null : wanted);
      this.checks.renew();
      return this.page.view(Infinity);
    };
    const warnings = this.#captures.slice(0, SHOWN_CAPTURES).map(({ words }) => html('li', {}, words));
    return html(
      'section',
      { class: 'section coach', 'data-key': 'coach' },
      toggle('Coach', on, change),
      warnings.length > 0 && html('ul', {}, ...warnings),
      on && warnings.length === 0 && muted('It rings your towers that can be taken, and warns you of a blunder.'),
    );
  }
}
