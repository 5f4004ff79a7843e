// The play mode. The server keeps the game and its clocks; this shows it and passes on what the user does.

/** @import { GameView, Mode } from '../lib/types.js' */
import { paintMoves } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, greeting, reasonOf } from '../lib/connection.js';
import { button, fill, html, patch } from '../lib/dom.js';
import { readFen } from '../lib/fen.js';
import { notationLegend } from '../lib/move-text.js';
import { stepper } from '../lib/stepper.js';
import { recall, remember } from '../lib/storage.js';
import { capitalise, positionText } from '../lib/text.js';
import { toast } from '../lib/toast.js';
import { gameButtons, goToRematch, tools } from './actions.js';
import { invitationCard, planCards, resultCard, variantCard, welcomeCard } from './cards.js';
import { Coach } from './coach.js';
import { MoveList } from './move-list.js';
import { choiceMade, openingCard, openingStatus } from './opening.js';
import { Players } from './players.js';
import { firstGame } from './seats.js';

/** @type {Mode} */
export async function mount(named, signal) {
  const id = named || recall('game', '');
  if (id) {
    try {
      return await new GamePage(id, signal).watch();
    } catch (error) {
      const reason = reasonOf(error);
      if (named) toast(reason);
      if (greeting().invited_to) return;
    }
  }
  const setup = firstGame();
  await new GamePage(await ask('create', { setup }, signal), signal).watch();
}

export class GamePage {
  /** @type {GameView | null} */
  game = null;
  /** @type {number | null} how many plies are shown, while the user looks back */
  #viewed = null;
  #cards = html('div', { class: 'cards', tabindex: 0, role: 'group', 'aria-label': 'Notes' });
  #tools = html('div', { class: 'tools' });
  #buttons = html('div', { class: 'actions' });
  #moves = new MoveList((plies) => this.view(plies));
  #hints = new Latest();

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
    this.turns = new Latest(signal);
    this.stage = new Stage('play', signal);
    this.players = new Players(this.stage, signal);
    this.coach = new Coach(this);
    const step = (/** @type {number} */ by) => this.view((this.#viewed ?? this.game?.plies.length ?? 0) + by);
    Object.assign(this.stage.keys, {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
    });
    fill(this.stage.controls, stepper(this.stage.keys), this.#tools);
    fill(this.stage.panel, this.#cards, this.#moves.element, notationLegend(), this.#buttons);
  }

  /** Settles only if the game cannot be shown. */
  watch() {
    return ask('watch', { game: this.id }, this.signal, (game) => this.#update(game));
  }

  /**
   * @param {GameView} game
   * @param {number} count of its plies
   */
  placeAfter({ setup, fen, plies }, count = plies.length) {
    return { variant: setup.variant, position: positionText(fen, plies.slice(0, count)) };
  }

  /**
   * @param {string} action
   * @param {object} details
   */
  async act(action, details = {}) {
    try {
      await ask('act', { game: this.id, revision: this.game?.revision, action, ...details }, this.signal);
    } catch (error) {
      toast(reasonOf(error));
      this.view(Infinity);
    }
  }

  async hint() {
    const { game, stage } = this;
    if (!game?.your_move) return;
    this.view(Infinity);
    const offer = game.opening.step === 'offer';
    stage.prompt.say(`Looking for a ${offer ? 'level' : 'good'} move…`);
    const ply = await ask('hint', { ...this.placeAfter(game), offer }, this.#hints.renew());
    stage.board.paint('arrows', paintMoves([ply], 'best'));
    stage.advise(`Try ${ply.move}.`, ply);
  }

  /** Draws all but the board and the moves. */
  drawPanel() {
    const { game } = this;
    if (!game) return;
    const cards = [resultCard, invitationCard, openingCard, variantCard].map((card) => card(game));
    patch(this.#cards, ...cards, this.coach.card(game), welcomeCard(game), ...planCards(game));
    patch(this.#tools, ...(this.coach.question() ?? tools(this, game)));
    patch(this.#buttons, ...gameButtons(this, game));
    this.players.show(game);
  }

  /** @param {GameView} game */
  #update(game) {
    const earlier = this.game;
    this.game = game;
    if (!earlier) this.#arrive(game);
    else if (game.rematch && !earlier.rematch) return goToRematch(game.rematch);
    if (String(game.yours) !== String(earlier?.yours)) this.stage.flip(String(game.yours) === 'black');
    if (game.notice && game.notice !== earlier?.notice) toast(game.notice);
    if (game.revision === earlier?.revision) return this.drawPanel();

    const isOneMore = earlier !== null && game.plies.length === earlier.plies.length + 1;
    if (isOneMore && this.coach.question()) return this.#moves.show(game, this.#viewed ?? 0);
    // Someone who is looking back is left there, unless it is now their move.
    if (isOneMore && this.#viewed !== null && !game.your_move) this.view(this.#viewed);
    else this.view(Infinity, isOneMore && this.#viewed === null);
    this.coach.follow(game, isOneMore);
  }

  /** @param {GameView} game */
  #arrive(game) {
    this.stage.variant = game.setup.variant;
    if (greeting().invited_to) return;
    remember('game', this.id);
    history.replaceState(null, '', `#/play/${this.id}`);
  }

  /**
   * @param {number} wanted how many plies to show
   * @param {boolean} animated
   */
  async view(wanted, animated = false) {
    if (!this.game) return;
    const { game, stage } = this;
    const count = Math.max(0, Math.min(wanted, game.plies.length));
    const fenAt = (/** @type {number} */ plies) => game.plies[plies - 1]?.fen ?? game.fen;
    const [last, live, turn] = [game.plies[count - 1], count === game.plies.length, this.turns.renew()];
    this.#viewed = live ? null : count;
    this.#hints.renew();
    this.coach.clear();
    this.#moves.show(game, count);
    this.drawPanel();
    stage.builder.end();
    stage.board.paint('arrows');
    const back = () => !live && button('Back to the game', () => this.view(Infinity), { icon: 'last', look: 'bare' });
    stage.narrate(live ? status(game) : 'You are looking back.', fenAt(count - 1), last, back);

    const shown = animated ? stage.board.play(fenAt(count - 1), last) : stage.board.show(fenAt(count), last);
    if (!live || !game.your_move) return;
    const place = { variant: game.setup.variant, position: fenAt(count) };
    await stage.builder.begin(place, (move) => this.act('move', { move }), shown);
    if (!turn.aborted) await this.coach.markCaptures(game, turn);
  }
}

/** @param {GameView} game */
function status(game) {
  const { turn } = readFen(game.plies.at(-1)?.fen ?? game.fen);
  if (game.result) return game.result.words;
  if (game.paused) return 'Paused.';
  const awaited = openingStatus(game);
  if (awaited) return awaited;
  if (game.random_next) return `The dice move for ${capitalise(turn)}…`;
  const whose = game.yours.length === 1 ? 'Your move.' : `${capitalise(turn)} to move.`;
  const next = choiceMade(game) + (game.your_move ? whose : `${capitalise(turn)} is thinking…`);
  if (game.warning) return `${next} ${game.warning}`;
  return game.your_move && game.plies.length < 2 && !game.opening.chosen ? `${next} Pick up a tower.` : next;
}
