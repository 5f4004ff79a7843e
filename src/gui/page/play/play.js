// The play mode. The server keeps the game and its clocks; this shows it and passes on what the user does.

/** @import { Mode, Table } from '../lib/types.js' */
import { drawMove } from '../board/arrows.js';
import { Stage } from '../board/stage.js';
import { Latest, ask, greeting, reasonOf } from '../lib/connection.js';
import { fill, html } from '../lib/dom.js';
import { capitalise, positionText, readFen } from '../lib/notation.js';
import { recall, remember } from '../lib/storage.js';
import { toast } from '../lib/toast.js';
import { actionBar } from './actions.js';
import { invitationCard, planCards, resultCard, welcomeCard } from './cards.js';
import { MoveList } from './move-list.js';
import { Players } from './players.js';
import { firstGame } from './seats.js';

/** @type {Mode} */
export async function mount(named, signal) {
  const id = named || recall('game', '');
  if (id) {
    try {
      return await new Sitting(id, signal).watch();
    } catch (error) {
      const reason = reasonOf(error);
      if (named) toast(reason);
      if (greeting().invited_to) return;
    }
  }
  const setup = firstGame();
  await new Sitting(await ask('create', { setup }, signal), signal).watch();
}

export class Sitting {
  /** @type {Table | null} */
  table = null;
  /** @type {number | null} how many plies are shown, while the user looks back */
  #viewed = null;
  #cards = html('div', { class: 'cards' });
  #actions = html('div', { class: 'actions' });
  #moves = new MoveList((plies) => this.#view(plies));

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
    const step = (/** @type {number} */ by) => this.#view((this.#viewed ?? this.table?.plies.length ?? 0) + by);
    Object.assign(this.stage.keys, {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
    });
    fill(this.stage.panel, this.#cards, this.#moves.element, this.#actions);
  }

  /** Settles only if the game cannot be shown. */
  watch() {
    return ask('watch', { game: this.id }, this.signal, (table) => this.#update(table));
  }

  /**
   * @param {string} action
   * @param {object} details
   */
  async act(action, details = {}) {
    try {
      await ask('act', { game: this.id, revision: this.table?.revision, action, ...details }, this.signal);
    } catch (error) {
      toast(reasonOf(error));
      this.#view(Infinity);
    }
  }

  async hint() {
    if (!this.table?.your_move) return;
    this.#view(Infinity);
    const place = { variant: this.table.setup.variant, position: positionText(this.table.fen, this.table.plies) };
    const { move, route } = await ask('hint', place, this.#hints.renew());
    this.stage.board.paint('arrows', (geometry) => drawMove(geometry, move, route, 'best'));
    this.stage.prompt.say(`Try ${move}.`);
  }

  #hints = new Latest();

  /** @param {Table} table */
  #update(table) {
    const earlier = this.table;
    this.table = table;
    if (!earlier) this.#arrive(table);
    if (String(table.yours) !== String(earlier?.yours)) this.stage.flip(String(table.yours) === 'black');
    if (table.notice && table.notice !== earlier?.notice) toast(table.notice);
    fill(this.#cards, resultCard(table), invitationCard(table), welcomeCard(table), ...planCards(table));
    if (table.revision === earlier?.revision) return this.players.show(table);

    fill(this.#actions, ...actionBar(this, table));
    const isOneMore = earlier !== null && table.plies.length === earlier.plies.length + 1;
    // Someone who is looking back is left there, unless it is now their move.
    if (isOneMore && this.#viewed !== null && !table.your_move) this.#view(this.#viewed);
    else this.#view(Infinity, isOneMore && this.#viewed === null);
  }

  /** @param {Table} table */
  #arrive(table) {
    this.stage.variant = table.setup.variant;
    if (greeting().invited_to) return;
    remember('game', this.id);
    history.replaceState(null, '', `#/play/${this.id}`);
  }

  /**
   * @param {number} wanted how many plies to show
   * @param {boolean} animated
   */
  async #view(wanted, animated = false) {
    if (!this.table) return;
    const { table, stage } = this;
    const count = Math.max(0, Math.min(wanted, table.plies.length));
    const fenAt = (/** @type {number} */ plies) => table.plies[plies - 1]?.fen ?? table.fen;
    const [last, live, turn] = [table.plies[count - 1], count === table.plies.length, this.turns.renew()];
    this.#viewed = live ? null : count;
    this.#hints.renew();
    this.#moves.show(table.plies, count);
    this.players.show(table);
    stage.builder.end();
    stage.board.paint('arrows');
    stage.prompt.say(live ? status(table) : 'You are looking back. Press End to return.');

    if (animated) await stage.board.play(fenAt(count - 1), last);
    else stage.board.show(fenAt(count), last);
    if (turn.aborted || !live || !table.your_move) return;
    await stage.builder.begin({ variant: table.setup.variant, position: fenAt(count) }, (move) =>
      this.act('move', { move }),
    );
  }
}

/** @param {Table} table */
function status(table) {
  const { turn } = readFen(table.plies.at(-1)?.fen ?? table.fen);
  if (table.result) return `${table.result.text}.`;
  if (table.paused) return 'Paused.';
  if (table.random_next) return `The dice move for ${capitalise(turn)}…`;
  if (!table.your_move) return `${capitalise(turn)} is thinking…`;
  const whose = table.yours.length === 1 ? 'Your move.' : `${capitalise(turn)} to move.`;
  return table.plies.length < 2 ? `${whose} Pick up a tower.` : whose;
}
