import assert from 'node:assert/strict';
import { analysis, button, type } from '../harness.js';
import { PHONE, paste, playFrom, says, scenario, sees, serverScenario } from './suite.js';

const START = '7a/8/8/3d4/8/8/8/A3F3 w';
const BLUNDER = `${analysis(`${START} moves Re1-e4 Bd5+e4`)}&Black=${encodeURIComponent('dualchess, level 3')}`;

const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });

scenario('a review opens on what decided the game, and is the same after export and import', async ({ open }) => {
  const page = await open(`${BLUNDER}&review=yes`, PHONE);
  await says(page, /Re1-e4 \(red\).*Black can .*your 6/);
  assert.ok(await isInView(page.locator('.prompt')));
  assert.equal(await page.locator('.layer-advice circle.lost').count(), 1);
  assert.equal(await page.getByLabel('Level of the review').inputValue(), '3');
  await sees(page, '1 mistake of yours');
  const findings = () => page.locator('.review :is(.moment, table)').allTextContents();
  const before = await findings();
  assert.match(before.join(' '), /your 6.*chances fall from.*Accuracy\d+%/);

  await button(page, 'In and out').click();
  await page.waitForFunction(() => document.querySelector('[readonly][aria-label=PGN]')?.value);
  const pgn = await page.getByLabel('PGN', { exact: true }).inputValue();
  await button(page, 'Close').click();
  const address = page.url();
  await paste(page, pgn);
  await page.waitForURL((url) => url.href !== address);
  assert.deepEqual(await findings(), before);

  await page.getByLabel('Level of the review').selectOption('10');
  await page.locator('[aria-label="Level of the review"] [value="10"][selected]').waitFor({ state: 'attached' });
});

serverScenario('an interrupted review says so, and goes on', async ({ open }) => {
  const page = await open(analysis('startpos moves Ra3-a4 Rb6-b5 Ra4-a5 Bb5+a5 Rc3-c4 Rd6-d5'));
  let isCut = true;
  await page.routeWebSocket(/./, (socket) =>
    socket.connectToServer().onMessage((message) => {
      const { progress, result } = JSON.parse(message);
      const isLate = result?.moments || (progress?.review && !(progress.review.found && progress.index < 2));
      if (!isCut || !isLate) socket.send(message);
    }),
  );
  await page.reload();
  await button(page, 'Review').click();
  await button(page, 'Review the game').click();
  await sees(page, 'Reviewing the game: 16%');
  await page.setViewportSize(PHONE.viewport);
  await page.reload();
  await sees(page, 'The review was interrupted, and goes on: 16%');
  assert.ok(await isInView(page.locator('progress')));
  assert.equal(await page.locator('.review table').count(), 0);
  isCut = false;
  await page.reload();
  await page.locator('.review table').waitFor();
  assert.equal(await page.locator('.graph .column').count(), 6);

  isCut = true;
  await page.getByLabel('Level of the review').selectOption('7');
  await sees(page, 'Reviewing the game: 16%');
  isCut = false;
  await page.reload();
  await page.locator('.review table').waitFor();
  assert.equal(await page.getByLabel('Level of the review').inputValue(), '7');
});

serverScenario('a guest reviews the game that they have played', async ({ open, serve }) => {
  const server = await serve('--allow-host', 'localhost');
  const host = await playFrom((address) => open(server.url + address), '8/8/8/8/8/8/4b3/C7 w', 'Friend by link');
  const guest = await open(await host.getByLabel('invitation link', { exact: true }).inputValue(), PHONE);
  await sees(guest, 'White is thinking');
  await type(host, 'a1c2');
  await says(guest, 'Your move');
  await type(guest, 'e2c2');
  await guest.getByRole('link', { name: 'Review the game' }).click();
  await says(guest, /Ra1-c2 \(red\).*your 3/);
  await guest.getByRole('link', { name: 'Back to the game' }).click();
  await says(guest, 'You won');
});
