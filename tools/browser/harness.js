// Starts the board and a browser, for the tests, the benchmark and the screenshots.

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core' */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { FileHost } from './file-host.js';

export const BINARY = process.env.DUALCHESS ?? fileURLToPath(new URL('../../target/debug/dualchess', import.meta.url));

/** A folder from `tools/build-site`, which then stands in for the server. */
export const SITE = process.env.DUALCHESS_SITE;

/** Long enough for a machine that is busy with other work. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/**
 * @param {string} variable that may hold the browser's path
 * @param {string[]} names under which it may be on the PATH
 */
export function locate(variable, ...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = process.env[variable] ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on the PATH; set ${variable} to its path.`);
  return path;
}

export function launch() {
  // The shell opens a page in half the time.
  const executablePath = locate('CHROMIUM', 'chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  return chromium.launch({ executablePath, args });
}

export class Server {
  data = mkdtempSync(join(tmpdir(), 'dualchess-'));
  url = '';

  /** @param {string[]} options of `dualchess gui` */
  constructor(...options) {
    this.options = options;
  }

  /** Starts, or starts again on the same port. */
  async start() {
    const port = this.url ? new URL(this.url).port : '0';
    const options = ['--no-open', '--json', '--port', port, '--data', this.data, ...this.options];
    this.process = spawn(BINARY, ['gui', ...options], { stdio: ['ignore', 'pipe', 'inherit'] });
    for await (const line of createInterface({ input: this.process.stdout })) {
      this.url = JSON.parse(line).url;
      return this;
    }
    throw new Error(`${BINARY} gui did not start.`);
  }

  /** Ends it with no chance to tidy up. */
  async kill() {
    if (this.process?.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async close() {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

/**
 * Starts the server, or a host for the site.
 * @param {string[]} options of `dualchess gui`; the site has those that it was built with
 */
export const startBoard = (...options) => (SITE ? new FileHost(SITE) : new Server(...options)).start();

/**
 * A page in a browser profile of its own, and all that it has written to the console as an error.
 * @param {Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function newPage(browser, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return newTab(context);
}

/**
 * Like `newPage`, in a profile that is there already.
 * @param {BrowserContext} context
 */
export async function newTab(context) {
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  return { page, errors };
}

/**
 * A benchmark's samples, in words.
 * @param {number[]} samples
 */
export function spread(samples, digits = 0) {
  const sorted = samples.toSorted((a, b) => a - b).map((sample) => sample.toFixed(digits));
  return `median ${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)} in ${sorted.length} runs)`;
}

/** @type {(position: string, variant?: string) => string} */
export const analysis = (position, variant = 'standard') => `#/analyse/${new URLSearchParams({ variant, position })}`;

/** @type {(page: Page, name: string) => import('playwright-core').Locator} */
export const button = (page, name) => page.getByRole('button', { name, exact: true });

/**
 * Picks up a tower, once it can move.
 * @type {(page: Page, cell: string) => Promise<void>}
 */
export const lift = (page, cell) => page.locator(`.liftable[data-cell=${cell}]`).click();

/**
 * Chooses a cell once it is offered, and then what to do there if there is a choice.
 * @param {Page} page
 * @param {string} cell
 * @param {string} [verb]
 */
export async function choose(page, cell, verb) {
  await page.locator(`[data-cell=${cell}][title]:not([title=""])`).click();
  if (verb) await page.getByRole('menuitem', { name: verb }).click();
}

/**
 * @param {Page} page
 * @param {string} move
 */
export async function type(page, move) {
  await page.locator('.board.awake').waitFor();
  await page.getByLabel('Type a move').fill(move);
  await page.keyboard.press('Enter');
}

/**
 * Waits until the board shows a position.
 * @type {(page: Page, beginningOfFen: string) => Promise<void>}
 */
export const shows = (page, beginningOfFen) => page.locator(`main .board[data-fen^="${beginningOfFen}"]`).waitFor();
