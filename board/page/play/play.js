// The play mode. The server keeps the game and its clocks; this shows it and passes on what the user does.

/** @import { Clocks, GameView, Mode } from '../lib/types.js' */
/** @import { PlayerRecord } from './record.js' */
import { paintMoves } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, greeting, reasonOf } from '../lib/connection.js';
import { button, fill, html, patch } from '../lib/dom.js';
import { notationLegend } from '../lib/move-text.js';
import { stepper } from '../lib/stepper.js';
import { recall, remember } from '../lib/storage.js';
import { positionText } from '../lib/text.js';
import { toast } from '../lib/toast.js';
import { gameButtons, goToRematch, tools } from './actions.js';
import { deletedCard, invitationCard, nameCard, planCards, resultCard, variantCard, welcomeCard } from './cards.js';
import { Clock } from './clock.js';
import { Coach } from './coach.js';
import { MoveList } from './move-list.js';
import { droppedText } from './offers.js';
import { openingCard } from './opening.js';
import { showPlayers } from './players.js';
import { Premove, takesPremoves } from './premove.js';
import { ownName } from './record.js';
import { firstGame } from './seats.js';
import { latest, outOfTouch, showInTitle, status } from './status.js';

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
  /** @type {PlayerRecord | null} once a game that counts is over */
  record = null;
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
    this.stage.flipped = () => this.game && showPlayers(this, this.game);
    this.clock = new Clock(() => this.narrate(), signal);
    this.premove = new Premove(this);
    this.coach = new Coach(this);
    const step = (/** @type {number} */ by) => this.view((this.#viewed ?? this.game?.plies.length ?? 0) + by);
    const putDown = this.stage.keys.Escape;
    Object.assign(this.stage.keys, {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
      Escape: () => (this.stage.builder.draft || !this.premove.move ? putDown() : this.premove.cancel()),
    });
    signal.addEventListener('abort', () => showInTitle(null));
    fill(this.stage.controls, stepper(this.stage.keys), this.#tools);
    fill(this.stage.panel, this.#cards, this.#moves.element, notationLegend(), this.#buttons);
  }

  /** Settles only if the game cannot be shown. */
  watch() {
    /** @param {GameView | {tick: Clocks}} news */
    const hear = (news) => {
      if (!('tick' in news)) this.#update(news);
      else if (this.game) this.clock.set(news.tick, latest(this.game).turn);
    };
    return ask('watch', { game: this.id }, this.signal, hear);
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
      const copy = await ask('act', { game: this.id, revision: this.game?.revision, action, ...details }, this.signal);
      if (!copy) return;
      toast('You play on in a copy. The finished game stays in your games.');
      location.hash = `#/play/${copy}`;
    } catch (error) {
      toast(reasonOf(error));
      this.view(Infinity);
    }
  }

  /** Puts the user's name on the game. */
  sign() {
    const [{ game }, name] = [this, ownName()];
    if (game?.yours.length === 1 && name !== (game.names[game.yours[0]] ?? '')) this.act('name', { name });
  }

  async hint() {
    const { game, stage } = this;
    if (!game?.your_move) return;
    this.view(Infinity);
    this.act('hint');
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
    const cards = [
      deletedCard(this, game),
      resultCard(this, game),
      invitationCard(game),
      nameCard(this, game),
      openingCard(game),
      variantCard(game),
      this.coach.card(game),
      welcomeCard(game),
      ...planCards(game),
    ];
    patch(this.#cards, ...cards);
    patch(this.#tools, ...(this.coach.question() ?? tools(this, game)));
    patch(this.#buttons, ...gameButtons(this, game));
    showPlayers(this, game);
  }

  /** Says under the board how the game stands. */
  narrate() {
    const { game, stage, premove } = this;
    if (!game || this.coach.question()) return;
    if (this.clock.isInDoubt) return stage.prompt.say(...outOfTouch(game));
    const count = this.#viewed ?? game.plies.length;
    const [before, last] = [fenAfter(game, count - 1), game.plies[count - 1]];
    if (this.#viewed !== null) {
      const back = () => button('Back to the game', () => this.view(Infinity), { icon: 'last', look: 'bare' });
      return stage.narrate('You are looking back.', before, last, back);
    }
    stage.narrate(premove.move ? `Your premove: ${premove.move}.` : status(game), before, last, () => premove.button());
  }

  /** @param {GameView} game */
  #update(game) {
    const earlier = this.game;
    this.game = game;
    if (!earlier) this.#arrive(game);
    else if (game.rematch && !earlier.rematch) return goToRematch(game.rematch);
    if (String(game.yours) !== String(earlier?.yours)) this.stage.flip(String(game.yours) === 'black');
    if (game.notice && game.notice !== earlier?.notice) toast(game.notice);
    if (game.dropped && earlier && !earlier.dropped) toast(droppedText(game.dropped));
    if (game.result && game.rated && !earlier?.result) this.#rate();
    this.clock.set(game.clocks, latest(game).turn);
    showInTitle(game);
    if (game.revision === earlier?.revision) return this.drawPanel();
    if (earlier && this.coach.asksOn(earlier, game)) {
      this.#moves.show(game, (this.#viewed ??= earlier.plies.length));
      return this.drawPanel();
    }

    const isOneMore = earlier !== null && game.plies.length === earlier.plies.length + 1;
    if (isOneMore) this.premove.follow(game);
    else this.premove.cancel();
    // Someone who is looking back is left there, unless it is now their move.
    if (isOneMore && this.#viewed !== null && !game.your_move) this.view(this.#viewed);
    else this.view(Infinity, isOneMore && this.#viewed === null);
    this.coach.follow(game, isOneMore);
  }

  /** @param {GameView} game */
  #arrive(game) {
    this.stage.variant = game.setup.variant;
    if (ownName() && !game.result) this.sign();
    if (greeting().invited_to) return;
    remember('game', this.id);
    history.replaceState(null, '', `#/play/${this.id}`);
  }

  async #rate() {
    this.record = await ask('record', {}, this.signal);
    this.drawPanel();
  }

  /**
   * @param {number} wanted how many plies to show
   * @param {boolean} animated
   */
  async view(wanted, animated = false) {
    if (!this.game) return;
    const { game, stage } = this;
    const count = Math.max(0, Math.min(wanted, game.plies.length));
    const [last, live, turn] = [game.plies[count - 1], count === game.plies.length, this.turns.renew()];
    const [fen, lifted] = [fenAfter(game, count), stage.builder.draft?.origin];
    this.#viewed = live ? null : count;
    if (!live) this.premove.cancel();
    this.#hints.renew();
    this.coach.clear();
    this.#moves.show(game, count);
    this.drawPanel();
    stage.builder.end();
    stage.board.paint('arrows');
    this.narrate();

    const shown = animated ? stage.board.play(fenAfter(game, count - 1), last) : stage.board.show(fen, last);
    if (live && takesPremoves(game)) return this.premove.offer(game, shown);
    if (!live || !game.your_move) return;
    await stage.builder.begin(
      { variant: game.setup.variant, position: fen },
      (move) => this.act('move', { move }),
      shown,
    );
    if (turn.aborted) return;
    // A tower that was picked up for a premove stays in the hand.
    if (animated && lifted) stage.builder.lift(lifted);
    await this.coach.markCaptures(game, turn);
  }
}

/** @type {(game: GameView, plies: number) => string} */
const fenAfter = (game, plies) => game.plies[plies - 1]?.fen ?? game.fen;
