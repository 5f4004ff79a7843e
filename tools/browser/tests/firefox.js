import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Server, button, launchFirefox, newPage, type } from '../harness.js';
import { QUICK, movesOf, start } from './suite.js';

test('a game is played to its end, and reviewed, in Firefox', async (t) => {
  const server = await new Server(...QUICK).start();
  t.after(() => server.close());
  const browser = await launchFirefox();
  t.after(() => browser.close());
  const { page, errors } = await newPage(browser, { colorScheme: null });
  await page.goto(server.url);
  await page.getByLabel('Coach').uncheck();
  await button(page, 'New game').click();
  await page.getByLabel('Variant').selectOption('custom');
  const numbers = { 'Board width': 4, 'Board height': 4, 'Starting rows': 1, 'Quiet moves to a draw': 10 };
  for (const [name, value] of Object.entries(numbers)) await page.getByLabel(name).fill(String(value));
  await start(page);

  await page.locator('.liftable[data-cell=a1]').click();
  await page.locator('[data-cell=b1][title=Move]').click();
  for (let plies = 1; ; plies += 2) {
    await page.locator('.score-sheet .move').nth(plies).or(page.locator('.result')).first().waitFor();
    await page.locator('.result, .board.awake').waitFor();
    if (await page.locator('.result').count()) break;
    await button(page, 'Hint').click();
    await type(page, /Try (\S+)\./.exec(await page.getByText(/^Try /).textContent())[1]);
  }
  const moves = await movesOf(page);
  await page.getByRole('link', { name: 'Review the game' }).click();
  await page
    .locator('.graph .column')
    .nth(moves.length - 1)
    .waitFor();
  assert.deepEqual(errors, []);
});
