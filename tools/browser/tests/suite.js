import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { SITE, analysis, button, launch, newPage, newTab, startBoard, type } from '../harness.js';
import { ReverseProxy } from '../proxy.js';

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const QUICK = ['--nodes', '2000'];

let browser;
let shared;

before(async () => {
  [browser, shared] = await Promise.all([launch(), startBoard(...QUICK)]);
});
after(() => Promise.all([browser?.close(), shared?.close()]));

/** A test that fails on any console error of the pages that it opens. */
export function scenario(name, run) {
  test(name, async (t) => {
    const opened = [];
    const boards = [shared];
    const open = async (address = '', options = {}) => {
      const url = new URL(address, shared.url);
      // A copied link has no token, and a new profile has no cookie.
      url.search ||= new URL(boards.find((board) => board.url.startsWith(`${url.origin}/`))?.url ?? url).search;
      // The site keeps in the browser what the server keeps, so the pages of a test's own board share a profile.
      const isOwnSite = SITE && !url.href.startsWith(shared.url);
      const earlier = isOwnSite && opened.find(({ origin }) => origin === url.origin);
      const settings = { reducedMotion: 'reduce', serviceWorkers: 'block', ...options };
      const { page, errors } = await (earlier ? newTab(earlier.page.context()) : newPage(browser, settings));
      opened.push({ page, errors, origin: url.origin });
      // The live analysis would take the processor from the test.
      await page.context().addInitScript(() => (localStorage['dualchess.1.lines'] ??= '{"on":false,"lines":3}'));
      await page.goto(url.href);
      return page;
    };
    const serve = async (...options) => {
      assert.ok(!SITE || options.length === 0, 'a test that gives options is a serverScenario');
      const server = await startBoard(...QUICK, ...options);
      t.after(() => server.close());
      boards.push(server);
      return server;
    };
    const proxy = async (board, tlsName) => {
      const started = await new ReverseProxy(board.url, tlsName).start();
      t.after(() => started.close());
      return started;
    };
    let tolerated = /^$/;
    try {
      await run({ open, serve, proxy, tolerate: (pattern) => (tolerated = pattern) });
    } finally {
      await Promise.all(opened.map(({ page }) => page.context().close()));
      assert.deepEqual(
        opened.flatMap(({ errors }) => errors).filter((error) => !tolerated.test(error)),
        [],
      );
    }
  });
}

/** A scenario about what the static site does not have. */
export const serverScenario = (name, run) => (SITE ? test.skip(name) : scenario(name, run));

export const sees = (page, text) => page.getByText(text).first().waitFor();
export const says = (page, text) => page.locator('.prompt', { hasText: text }).waitFor();
export const fenOf = (page) => page.locator('main .board').getAttribute('data-fen');
export const movesOf = (page) => page.getByRole('group', { name: 'Moves' }).locator('.notation').allTextContents();
export const hasPlies = (page, count) =>
  page.waitForFunction((wanted) => document.querySelectorAll('.score-sheet .move').length === wanted, count);

/** Presses the buttons of the open dialog for a new game, starts it, and waits for it to show. */
export async function start(page, ...buttons) {
  for (const name of buttons) await page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  const old = await page.locator('.stage').elementHandle();
  await button(page, 'Start').click();
  await old.waitForElementState('hidden');
  await page.locator('.player').first().waitFor();
}

/** Gives a lesson's task the answer that it suggests. */
export async function solve(page, { example, wrong }) {
  if (wrong) await page.getByRole('button', { name: `Play ${example}` }).click();
  else await type(page, example);
}

/** Imports a text into the analysis board. */
export async function paste(page, text) {
  await button(page, 'In and out').click();
  await page.getByLabel('Paste a FEN or a PGN').fill(text);
  await button(page, 'Load').click();
}

export async function newGame(page, ...buttons) {
  await button(page, 'New game').click();
  await start(page, ...buttons);
}

export async function playFrom(open, position, ...buttons) {
  const page = await open(analysis(position));
  await button(page, 'Play on').click();
  await start(page, ...buttons);
  return page;
}
