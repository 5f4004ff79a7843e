// Playwright drives only its own build of Firefox, so this test uses Puppeteer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { PATIENCE_MS, locate, startBoard } from '../harness.js';

const RULES = { 'Board width': 4, 'Board height': 4, 'Starting rows': 1, 'Quiet half-moves to a draw': 10 };

test('a game is played to its end by clicking, and reviewed, in Firefox', async (t) => {
  const server = await startBoard('--nodes', '2000');
  t.after(() => server.close());
  const executablePath = locate('FIREFOX', 'firefox-esr', 'firefox');
  const defaultViewport = { width: 1280, height: 800 };
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport,
    timeout: 3 * PATIENCE_MS,
  });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);
  const click = async (selector) => (await page.waitForSelector(selector)).click();
  const count = (selector) => page.$$eval(selector, (found) => found.length);

  await page.goto(server.url);
  await click('.coach input');
  await click('[data-key="New game"]');
  await (await page.waitForSelector('[aria-label=Variant]')).select('custom');
  for (const [name, value] of Object.entries(RULES)) {
    await page.locator(`::-p-xpath(//label[span="${name}"]/input)`).fill(String(value));
  }
  await click('dialog .primary');
  await page.waitForSelector('.board[data-fen^="1a1a/4/"]');

  for (let plies = 0; ; plies += 2) {
    await page.waitForSelector('.result, .awake');
    if (await count('.result')) break;
    await click('.liftable');
    await click('.cell[title]:not([title=""])');
    await page.waitForFunction(
      (known) => document.querySelector('.chooser') || document.querySelectorAll('.score-sheet .move').length > known,
      {},
      plies,
    );
    if (await count('.chooser')) await click('.chooser button');
    await page.waitForFunction((known) => document.querySelectorAll('.score-sheet .move').length > known, {}, plies);
  }
  const moves = await count('.score-sheet .move');
  assert.ok(moves >= 2);
  await click('.controls a');
  await page.waitForFunction((all) => document.querySelectorAll('.graph .column').length === all, {}, moves);
  assert.deepEqual(errors, []);
});
