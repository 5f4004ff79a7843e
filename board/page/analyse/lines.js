// The engine's best lines, their arrows, and the evaluation bar.

/** @import { Line, Ply, Progress, Result } from '../lib/types.js' */
/** @import { Study } from './study.js' */
import { drawMove } from '../board/arrows.js';
import { Latest, ask, greeting, reasonOf } from '../lib/connection.js';
import { fill, html, patch } from '../lib/dom.js';
import { select, toggle } from '../lib/fields.js';
import { moveText } from '../lib/move-text.js';
import { recall, remember } from '../lib/storage.js';
import { chancesText, inWords, moveNumber, plural, scoreText } from '../lib/text.js';
import { toast } from '../lib/toast.js';

const LINE_COUNTS = [1, 2, 3, 4, 5];
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export class Lines {
  #settings = { ...recall('lines', { on: true, lines: 3 }), engine: greeting().engines[0] };
  /** @type {Result | null} */
  #result = null;
  #score = html('strong', { class: 'score' });
  #meaning = html('small');
  #effort = html('p', { class: 'key' });
  #list = html('div', { class: 'lines' });
  #bar = html(
    'div',
    {
      class: 'evaluation',
      role: 'meter',
      'aria-label': 'White’s chances',
      'aria-valuenow': 50,
      title: 'White’s winning chances',
    },
    html('div'),
  );

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.searches = new Latest(study.signal);
    const { engines } = greeting();
    const { on, lines, engine } = this.#settings;
    const counts = LINE_COUNTS.map((count) => /** @type {[string, string]} */ ([String(count), plural(count, 'line')]));
    const header = html(
      'header',
      {},
      this.#score,
      this.#meaning,
      select('Lines', counts, String(lines), (count) => this.#change({ lines: Number(count) })),
      toggle('Engine', on, (checked) => this.#change({ on: checked })),
    );
    const which = select(
      'Which engine',
      engines.map((name) => [name, name]),
      engine,
      (name) => this.#change({ engine: name }),
    );
    this.element = html(
      'section',
      { class: 'section engine' },
      header,
      engines.length > 1 && which,
      this.#list,
      this.#effort,
    );
    study.stage.frame.prepend(this.#bar);
    study.stage.flipped = () => this.#bar.classList.toggle('flipped', study.stage.board.geometry.flipped);
    // A tab that nobody looks at should not keep a core busy.
    document.addEventListener('visibilitychange', () => study.isLent || this.follow(this.#result), {
      signal: study.signal,
    });
  }

  clear() {
    this.searches.renew();
    this.#effort.textContent = this.#meaning.textContent = '';
    this.#list.style.setProperty('--lines', String(this.#settings.on ? this.#settings.lines : 0));
    fill(this.#list);
    this.study.stage.board.paint('arrows');
  }

  /** @param {Result | null} result how the game stands in the study's position */
  async follow(result) {
    const { on, lines, engine } = this.#settings;
    this.#result = result;
    this.clear();
    if (result) return this.#weigh(...ENDINGS[result.winner ?? 'draw']);
    if (!on || document.hidden) return this.#weigh('–', 0.5);
    try {
      await ask('analyse', { ...this.study.place, engine, lines }, this.searches.renew(), (progress) =>
        this.#show(progress),
      );
    } catch (error) {
      fill(this.#list, html('p', { class: 'fault' }, reasonOf(error)));
    }
  }

  /** @param {{on?: boolean, lines?: number, engine?: string}} settings */
  #change(settings) {
    remember('lines', Object.assign(this.#settings, settings));
    return this.follow(this.#result);
  }

  /**
   * @param {string} text
   * @param {number} chances
   */
  #weigh(text, chances) {
    this.#score.textContent = text;
    this.#bar.ariaValueNow = String(Math.round(100 * chances));
    this.#bar.style.setProperty('--chances', String(chances));
  }

  /** @param {Progress} progress */
  #show(progress) {
    if ('notice' in progress) return toast(progress.notice);
    const { depth, nodes, nps, lines } = progress;
    this.#weigh(chancesText(lines[0]), lines[0].chances);
    this.#effort.textContent = `Chances and scores are White’s · ${depth} half-moves deep`;
    this.#meaning.textContent = inWords(lines[0]);
    this.#effort.title = `${compact.format(nodes)} positions, ${compact.format(nps)} a second`;
    this.study.panes.insight.suggest(lines[0].plies[0], nodes);
    // A move that changed between a press and its release would not be the one that was meant.
    if (!this.#list.matches(':active')) patch(this.#list, ...lines.map((line) => this.#row(line)));
    this.study.preview.refresh();
    this.study.stage.board.paint('arrows', (geometry) =>
      lines.flatMap(({ plies: [first] }, rank) => drawMove(geometry, first, rank ? 'other' : 'best')).reverse(),
    );
  }

  /** @param {Line} line */
  #row(line) {
    return html('div', { class: 'line' }, scoreChip(line), html('div', {}, ...lineButtons(this.study, line.plies)));
  }
}

/** @param {Line} line */
export function scoreChip({ score, chances }) {
  const title = `White’s chances are ${Math.round(100 * chances)}%`;
  return html('span', { class: chances < 0.5 ? 'line-score black' : 'line-score', title }, scoreText(score));
}

/**
 * A button for each move, which shows the position after it, and plays the line up to it.
 * @param {Study} study
 * @param {Ply[]} plies
 */
export function lineButtons(study, plies) {
  return plies.map((ply, index) => {
    const number = moveNumber(ply, index === 0);
    const onclick = () => {
      study.stage.reveal();
      study.follow(plies.slice(0, index + 1));
    };
    const attributes = { type: 'button', class: 'move', onclick, ...study.preview.handlers(ply) };
    return html('button', attributes, number && html('small', {}, number), moveText(ply));
  });
}

/** @type {Record<string, [text: string, chances: number]>} */
const ENDINGS = { white: ['1–0', 1], black: ['0–1', 0], draw: ['½–½', 0.5] };
